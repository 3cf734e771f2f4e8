package org.smpireplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays the OTF2 reader's own archives, to hold its events to what the engine accepts. */
class Otf2ReplayTest {
    private static final Path ARCHIVES = Path.of("../trace-format/src/test/resources/otf2");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "blocking",
                "requests",
                "polls",
                "collectives",
                "in-place",
                "alltoallv",
                "communicators",
                "untracked",
                "one-sided",
                "eztrace"
            })
    void anArchiveReplaysToItsEnd(String name, @TempDir Path folder) throws IOException {
        Invocation run = Invocation.of("run", unpack(name, folder));

        assertThat(run.status()).as(run.err()).isZero();
    }

    @Test
    void strictModeRefusesGuessedSizes(@TempDir Path folder) throws IOException {
        Invocation run = Invocation.of("run", unpack("alltoallv", folder), "--strict");

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("0.evt:3", "totals only");
    }

    private static Path unpack(String name, Path folder) throws IOException {
        Files.createDirectory(folder.resolve("traces"));
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(ARCHIVES.resolve(name + ".zip")))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Files.copy(zip, folder.resolve(entry.getName()));
            }
        }
        return folder;
    }
}
