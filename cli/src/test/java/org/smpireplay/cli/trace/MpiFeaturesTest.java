package org.smpireplay.cli.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.smpireplay.cli.Invocation;

/** Replays small traces whose times are worked out in mpi-features.txt, before and after converting them. */
class MpiFeaturesTest {
    private static final String PLATFORM = """
            version: 1
            nodes: {count: 4, speed: 1flops}
            network: {latency: 1s, bandwidth: 1MB/s}
            settings: {smpi/test: 0.25, smpi/iprobe: 0.125, mpi.pack-per-byte: 1e-6, mpi.pack-per-block: 0.125}
            """;

    @TempDir
    Path folder;

    private Path platform;

    @BeforeEach
    void writePlatform() throws IOException {
        platform = Files.writeString(folder.resolve("p.yaml"), PLATFORM);
    }

    private Path trace(int ranks, String lines) throws IOException {
        return Files.writeString(
                folder.resolve("t.trace"), "smpi-replay-trace 1\nranks " + ranks + "\n" + lines.replace(';', '\n'));
    }

    private double[] finishSeconds(Path trace) throws IOException {
        Invocation run = Invocation.of("run", trace, "-p", platform, "--format", "json");
        assertThat(run.status()).as(run.err()).isZero();
        return new ObjectMapper()
                .readTree(run.out()).get("ranks").findValues("finishSeconds").stream()
                        .mapToDouble(JsonNode::asDouble)
                        .toArray();
    }

    private Path converted(Path trace) {
        Path copy = folder.resolve("copy.trace");
        assertThat(Invocation.of("convert", trace, copy).status()).isZero();
        return copy;
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/mpi-features.txt", delimiter = '|', maxCharsPerColumn = 1000)
    void eachRankEndsAtTheTimeWorkedOut(String feature, String times, String lines) throws IOException {
        double[] expected = Arrays.stream(times.split(" +"))
                .mapToDouble(Double::parseDouble)
                .toArray();
        Path trace = trace(expected.length, lines);
        double[] seconds = finishSeconds(trace);
        assertThat(seconds).as(feature).containsExactly(expected, within(1e-3));
        assertThat(finishSeconds(converted(trace))).containsExactly(seconds);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    0 send 1 9 int;1 recv 0 8 int                     | 3 | t.trace:4: truncated message
                    0 send 1 8 int;1 recv 0 8 double                  | 0 | receives as double what rank 0 sent as int
                    * comm_dup halo;0 ssend 1 8 comm=halo;1 recv 0 8  | 3 | halo
                    0 ssend 1 8;1 ssend 0 8;0 recv 1 8;1 recv 0 8     | 3 | deadlock
                    0 bcast 8 root=0;1 bcast 8 root=1                 | 3 | collective mismatch
                    """)
    void whatBreaksMpisRulesIsNamed(String lines, int status, String message) throws IOException {
        Invocation run = Invocation.of("run", trace(2, lines), "-p", platform);
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err()).containsIgnoringCase(message);
    }

    @Test
    void aConvertedGuessStillWarnsAndStillFailsStrictMode() throws IOException {
        Path guessed = Files.writeString(folder.resolve("old.txt"), "0 send 1 0 10 -1\n1 recv 0 0 10 -1\n");
        Path copy = converted(guessed);
        assertThat(Invocation.of("run", copy, "-p", platform).err())
                .contains("old.txt:1")
                .isEqualTo(Invocation.of("run", guessed, "-p", platform).err());
        assertThat(Invocation.of("run", copy, "-p", platform, "--strict").status())
                .isEqualTo(3);
    }
}
