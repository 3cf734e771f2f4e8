package org.smpireplay.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smpireplay.cli.Invocation;
import org.smpireplay.cli.Tools;

class CompareCommandTest {
    @TempDir
    Path folder;

    @Test
    void eachRuntimeIsThatOfRunAndItsPartsSumToIt() throws IOException {
        Path trace = Tools.ROOT.resolve("sample-traces/master-worker.trace");
        JsonNode rows = json("compare", trace, "ethernet", "torus", "--ranks-per-node=1", "--format=json")
                .get("platforms");
        assertThat(rows).hasSize(2);
        for (JsonNode row : rows) {
            double seconds = json(
                            "run", trace, "-p", row.get("platform").asText(), "--ranks-per-node=1", "--format=json")
                    .get("predictedSeconds")
                    .asDouble();
            assertThat(row.get("predictedSeconds").asDouble()).isEqualTo(seconds);
            assertThat(row.get("computeSeconds").asDouble()).isCloseTo(7e7 / 1e10 / 4, within(1e-12));
            assertThat(row.get("computeSeconds").asDouble()
                            + row.get("communicationSeconds").asDouble()
                            + row.get("waitingSeconds").asDouble())
                    .isCloseTo(seconds, within(1e-12));
        }
    }

    @Test
    void burstsInSecondsCountAsRecordedOnTheFirstPlatform() throws IOException {
        Path trace = trace("* compute 2s");
        assertThat(Invocation.of("compare", trace, "ethernet", fourTimesFaster())
                        .out())
                .containsPattern("ethernet +1 +2 s +1x")
                .containsPattern("fast.yaml +1 +500 ms +4x .* compute -1.5 s")
                .contains("recorded at 10 Gflop/s, as on ethernet", "All ranks share one node");
        assertThat(Invocation.of("compare", trace, fourTimesFaster(), "ethernet")
                        .out())
                .containsPattern("ethernet +1 +8 s +0.25x");
    }

    @Test
    void aBorrowedSpeedGetsAWarningOnlyWhereItChangesARuntime() throws IOException {
        Path trace = trace("* compute 2s");
        assertThat(Invocation.of("compare", trace, "ethernet", fourTimesFaster())
                        .err())
                .contains("[borrowed-speed]");
        assertThat(Invocation.of("compare", trace, "ethernet", "torus").err()).isEmpty();
    }

    @Test
    void aStatedRecordedSpeedWins() throws IOException {
        Invocation compare = Invocation.of(
                "compare", trace("* compute 2s"), "ethernet", fourTimesFaster(), "--set=compute.recorded-speed=20Gf");
        assertThat(compare.out()).containsPattern("ethernet +1 +4 s +1x").containsPattern("fast.yaml +1 +1 s +4x");
        assertThat(compare.err()).isEmpty();
    }

    @Test
    void aTraceThatTakesNoTimeHasNoSpeedup() throws IOException {
        JsonNode result = json("compare", trace("* compute 0"), "ideal", "torus", "--format=json");
        assertThat(result.get("platforms")).hasSize(2).noneMatch(row -> row.has("speedup"));
    }

    @Test
    void aFailureNamesItsPlatform() throws IOException {
        Invocation compare = Invocation.of("compare", trace("* barrier"), "ethernet", "laptop", "--ranks-per-node=1");
        assertThat(compare.status()).isEqualTo(2);
        assertThat(compare.err()).startsWith("error: on laptop: ");
        assertThat(compare.out()).isEmpty();
    }

    @Test
    void platformsMayBeNamedAsForRun() throws IOException {
        Path trace = trace("* barrier");
        assertThat(json("compare", trace, "-p", "ethernet", "-p", "torus", "--format=json"))
                .isEqualTo(json("compare", trace, "ethernet", "torus", "--format=json"));
    }

    @Test
    void aTraceInAPlatformsPlaceIsCalledOne() throws IOException {
        assertThat(Invocation.of("compare", "ethernet", "torus", trace("* barrier"))
                        .err())
                .contains("app.trace looks like a trace");
    }

    @Test
    void onePlatformIsTooFew() throws IOException {
        assertThat(Invocation.of("compare", trace("* barrier"), "ethernet").status())
                .isEqualTo(2);
    }

    private Path trace(String line) throws IOException {
        return Files.writeString(folder.resolve("app.trace"), "smpi-replay-trace 1\nranks 2\n" + line + "\n");
    }

    private Path fourTimesFaster() throws IOException {
        return Files.writeString(folder.resolve("fast.yaml"), "extends: ethernet\nnodes: {speed: 40Gflops}\n");
    }

    private static JsonNode json(Object... arguments) throws IOException {
        Invocation invocation = Invocation.of(arguments);
        assertThat(invocation.status()).as(invocation.err()).isZero();
        return new ObjectMapper().readTree(invocation.out());
    }
}
