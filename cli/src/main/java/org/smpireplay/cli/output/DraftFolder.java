package org.smpireplay.cli.trace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A hidden folder of plain files that takes another's place once it is whole. Closing it first, or Ctrl-C, removes it and
 * leaves the earlier folder as it was.
 */
final class DraftFolder implements AutoCloseable {
    private final Path target;
    private final Path draft;
    private final Thread onInterrupt = new Thread(this::discard);

    DraftFolder(Path target) throws IOException {
        this.target = Files.exists(target) ? target.toRealPath() : target;
        this.draft = Files.createDirectory(hiddenNeighbor());
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    Path path() {
        return draft;
    }

    synchronized void publish() throws IOException {
        if (!Files.exists(target)) {
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } else if (entries(target).isEmpty()) {
            // The folder itself stays, since it may be somebody's working directory.
            for (Path file : entries(draft)) {
                Files.move(file, target.resolve(file.getFileName()));
            }
        } else {
            Path earlier = Files.move(target, hiddenNeighbor(), StandardCopyOption.ATOMIC_MOVE);
            try {
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException failure) {
                Files.move(earlier, target, StandardCopyOption.ATOMIC_MOVE);
                throw failure;
            }
            delete(earlier);
        }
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

    private synchronized void discard() {
        if (Files.exists(draft)) {
            try {
                // Under another name, the writer can add no more files to it.
                delete(Files.move(draft, hiddenNeighbor(), StandardCopyOption.ATOMIC_MOVE));
            } catch (IOException failure) {
                // What is left is hidden, and the failure that led here is the one to report.
            }
        }
    }

    private Path hiddenNeighbor() {
        return target.resolveSibling(".smpi-replay-" + UUID.randomUUID() + ".tmp");
    }

    private static void delete(Path folder) throws IOException {
        for (Path file : entries(folder)) {
            Files.delete(file);
        }
        Files.delete(folder);
    }

    static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
