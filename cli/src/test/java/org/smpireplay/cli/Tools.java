package org.smpireplay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Programs that some tests need beyond a JDK. Such a test skips where they are missing, but fails in CI. */
public final class Tools {
    /** The checkout; tests run in their module's folder. */
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private Tools() {}

    public static void require(String... programs) {
        for (String program : programs) {
            require(
                    Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program))),
                    program + " is not on the PATH");
        }
    }

    public static void require(boolean available, String reason) {
        if (System.getenv("SMPI_REPLAY_ALL_TESTS") != null) {
            assertThat(available).as(reason).isTrue();
        }
        assumeTrue(available, reason);
    }
}
