package org.smpireplay.cli.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.smpireplay.cli.sweep.Sweeps.HEAT;
import static org.smpireplay.cli.sweep.Sweeps.rows;
import static org.smpireplay.cli.sweep.Sweeps.sweep;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smpireplay.cli.Invocation;

/** Headroom, noise and several jobs, on cases that can be worked out by hand. */
class QuestionsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeInputs() throws IOException {
        Files.writeString(folder.resolve("pair.yaml"), Sweeps.PAIR);
        Files.writeString(folder.resolve("message.txt"), Sweeps.MESSAGE);
        Files.writeString(folder.resolve("burst.txt"), "0 init\n0 compute 1e9\n0 finalize\n");
    }

    @Test
    void headroomIsRelativeToThePointsOwnScale() throws IOException {
        JsonNode rows =
                rows(study("traces: message.txt\nranksPerNode: 1\nheadroom: 10%\nvary: {scale.latency: [1, 100]}"));
        assertThat(rows.get(0).get("predictedSeconds").asDouble()).isCloseTo(1.001, within(1e-9));
        assertThat(rows.get(0).get("latencyHeadroom").asDouble()).isCloseTo(101.1, within(0.11));
        assertThat(rows.get(0).get("bandwidthHeadroom").asDouble()).isCloseTo(1 / 1.1001, within(1e-4));
        assertThat(rows.get(1).get("latencyHeadroom").asDouble()).isCloseTo(2.1, within(0.0011));
    }

    @Test
    void aTraceWithoutMessagesHasNoLimit() throws IOException {
        Path study = study("traces: burst.txt\nheadroom: 1%");
        assertThat(rows(study).get(0).get("latencyHeadroom").isNull()).isTrue();
        assertThat(sweep(study).out()).contains("no limit found");
    }

    @Test
    void repeatsTakeTheSeedsThatFollowThePointsOwn() throws IOException {
        JsonNode seeds = rows(HEAT, "--set=compute.noise=0.2", "--vary=compute.seed=7,8,9");
        double[] seconds = seeds.findValues("predictedSeconds").stream()
                .mapToDouble(JsonNode::asDouble)
                .sorted()
                .toArray();
        JsonNode repeated = rows(HEAT, "--set=compute.noise=0.2", "--set=compute.seed=7", "--repeats=3")
                .get(0);
        assertThat(seconds).doesNotHaveDuplicates();
        assertThat(repeated.get("p50Seconds").asDouble()).isEqualTo(seconds[1]);
        assertThat(repeated.get("predictedSeconds").asDouble())
                .isCloseTo((seconds[0] + seconds[1] + seconds[2]) / 3, within(1e-15));
    }

    @Test
    void jobsShareALinkForAsLongAsTheyOverlap() throws IOException {
        JsonNode rows = rows(study("""
                jobs:
                  - {trace: message.txt, hosts: "node[0-1]"}
                  - {trace: message.txt, hosts: [node0, node1], start: 500ms}
                  - {trace: message.txt, hosts: "node0,node1", start: 5s, name: late}
                """));
        assertThat(rows.findValuesAsText("job")).containsExactly("job 1", "job 2", "late");
        for (int job = 0; job < 3; job++) {
            double seconds = job < 2 ? 1.501 : 1.001;
            assertThat(rows.get(job).get("predictedSeconds").asDouble()).isCloseTo(seconds, within(1e-9));
            assertThat(rows.get(job).get("aloneSeconds").asDouble()).isCloseTo(1.001, within(1e-9));
            assertThat(rows.get(job).get("slowdown").asDouble()).isCloseTo(seconds / 1.001, within(1e-9));
        }
    }

    @Test
    void noiseIsNotTakenForInterference() throws IOException {
        JsonNode rows = rows(study("""
                settings: {compute.noise: 0.3}
                repeats: 2
                jobs: [{trace: burst.txt, hosts: node0}, {trace: burst.txt, hosts: node1}]
                """));
        assertThat(rows.findValues("predictedSeconds")).doesNotHaveDuplicates();
        assertThat(rows.findValuesAsText("slowdown")).containsExactly("1.0", "1.0");
    }

    @Test
    void anUnknownHostIsNeverGuessed() throws IOException {
        Path study = study("jobs:\n  - {trace: message.txt, hosts: 'c[0-1]'}");
        for (Invocation sweep : new Invocation[] {sweep(study), sweep(study, "-p", "ethernet")}) {
            assertThat(sweep.status()).isEqualTo(2);
            assertThat(sweep.err()).contains("study.yaml:3: the platform has no host 'c0'");
        }
    }

    private Path study(String text) throws IOException {
        return Files.writeString(folder.resolve("study.yaml"), "platforms: [pair.yaml]\n" + text);
    }
}
