package org.smpireplay.trace.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smpireplay.trace.Position;
import org.smpireplay.trace.TraceException;

/** The path that a user gave, and the text files that it stands for. These are looked for only when asked for. */
public final class TraceSource {
    private final Path path;
    private @Nullable List<Path> files;
    private @Nullable String firstLine;

    TraceSource(Path path) {
        this.path = path;
    }

    /** The file or folder as given. It exists. */
    public Path path() {
        return path;
    }

    /** The file itself, those that it lists if it is an index, or a folder's rank files. Never empty; no repeats. */
    public List<Path> files() throws IOException {
        if (files == null) {
            files = Files.isDirectory(path) ? TraceFolder.files(path) : TraceIndex.filesOrSelf(path);
        }
        return files;
    }

    /** The first line of {@link #files} that is neither blank nor a comment, without the space around it. */
    public String firstLine() throws IOException {
        if (firstLine == null) {
            firstLine = findFirstLine();
        }
        return firstLine;
    }

    private String findFirstLine() throws IOException {
        for (Path file : files()) {
            String line = LineScanner.firstLine(file);
            if (!line.isEmpty()) {
                return line;
            }
        }
        throw new TraceException(new Position(path.toString(), 0), "the trace is empty");
    }

    /** Whether a first line is a text trace's: our header, or a rank and then an action. */
    static boolean startsTrace(String line) {
        if (line.startsWith("smpi-replay-trace")) {
            return true;
        }
        int first = line.startsWith("p") || line.startsWith("P") || line.startsWith("-") ? 1 : 0;
        int at = first;
        while (at < line.length() && Character.isDigit(line.charAt(at))) {
            at++;
        }
        return at > first && at < line.length() && line.charAt(at) <= ' ';
    }
}
