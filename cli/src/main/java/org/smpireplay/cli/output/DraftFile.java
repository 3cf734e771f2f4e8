package org.smpireplay.cli.output;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/**
 * A hidden file that takes its neighbour's place once it is whole. Closing it first, or Ctrl-C, removes it. Other
 * threads run on while the JVM exits, so a draft refuses to appear after it has been discarded.
 */
final class DraftFile implements AutoCloseable {
    private final Path target;
    private final Path draft;
    private final Thread onInterrupt = new Thread(this::discard);
    private boolean discarded;

    DraftFile(Path target) {
        this.target = target;
        this.draft = target.resolveSibling(".smpi-replay-" + UUID.randomUUID() + ".tmp");
        try {
            Runtime.getRuntime().addShutdownHook(onInterrupt);
        } catch (IllegalStateException exiting) {
            discarded = true;
        }
    }

    synchronized OutputStream open() throws IOException {
        requireWanted();
        return Files.newOutputStream(draft);
    }

    /** An earlier file passes on its permissions. */
    synchronized void publish() throws IOException {
        requireWanted();
        PosixFileAttributeView earlier = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (earlier != null && Files.exists(target)) {
            Files.setPosixFilePermissions(draft, earlier.readAttributes().permissions());
        }
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    }

    @Override
    public void close() {
        discard();
        try {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
        } catch (IllegalStateException exiting) {
            // The hook is running already.
        }
    }

    private void requireWanted() throws IOException {
        if (discarded) {
            throw new InterruptedIOException("interrupted");
        }
    }

    private synchronized void discard() {
        discarded = true;
        try {
            Files.deleteIfExists(draft);
        } catch (IOException failure) {
            // What is left is hidden, and the failure that led here is the one to report.
        }
    }
}
