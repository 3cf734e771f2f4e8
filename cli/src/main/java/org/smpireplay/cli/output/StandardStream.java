package org.smpireplay.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The process's output or error stream, in UTF-8 whatever the locale. A full disk is an error. A reader that has seen
 * enough, as in {@code | head}, is not.
 */
public final class StandardStream extends PrintWriter {
    private static final int FILE_TYPE_BITS = 0xF000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xC000;

    private final String device;

    private StandardStream(FileDescriptor descriptor, String device, boolean flushEachLine) {
        super(new BufferedWriter(new OutputStreamWriter(new FileOutputStream(descriptor), UTF_8)), flushEachLine);
        this.device = device;
    }

    public static PrintWriter out() {
        return new StandardStream(FileDescriptor.out, "/dev/stdout", false);
    }

    public static PrintWriter err() {
        return new StandardStream(FileDescriptor.err, "/dev/stderr", true);
    }

    @Override
    public boolean checkError() {
        return super.checkError() && !isPipe();
    }

    /** Java gives the cause of a failed write only as text in the user's language, so the file's type must tell. */
    private boolean isPipe() {
        try {
            int type = (Integer) Files.getAttribute(Path.of(device), "unix:mode") & FILE_TYPE_BITS;
            return type == PIPE || type == SOCKET;
        } catch (IOException | UnsupportedOperationException unknown) {
            return false;
        }
    }
}
