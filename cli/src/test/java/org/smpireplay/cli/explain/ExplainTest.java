package org.smpireplay.cli.explain;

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
import org.smpireplay.cli.Walkthrough;

class ExplainTest {
    @TempDir
    Path folder;

    @Test
    void theJsonAddsToThatOfAPlainRun() throws IOException {
        Relay relay = Relay.in(folder);
        JsonNode json = parse(relay.run("--format", "json", "--explain"));
        assertThat(json.properties())
                .containsAll(parse(relay.run("--format", "json")).properties());
        assertThat(json.get("criticalPath"))
                .hasToString("{\"computeSeconds\":3.0,\"latencySeconds\":1.0,\"transferSeconds\":1.0,"
                        + "\"contentionSeconds\":0.0,\"overheadSeconds\":0.0}");
        assertThat(json.at("/efficiency/loadBalance").asDouble()).isEqualTo(0.75);
        assertThat(json.at("/efficiency/transfer").asDouble()).isEqualTo(0.6);
        assertThat(json.at("/sensitivity/latency").asDouble()).isCloseTo(0.2, within(1e-9));
        assertThat(json.get("bound")).hasToString("{\"resource\":\"cpu\",\"improvedSeconds\":3.5}");
        assertThat(json.at("/breakdown/ranks/1/lateSenderSeconds").asDouble()).isEqualTo(2);
        assertThat(json.at("/heaviestOnCriticalPath/regions/1/name").asText()).isEqualTo(Relay.REGION);
        assertThat(json.at("/network/traffic/bytes")).hasToString("[[0,99984],[0,0]]");
    }

    @Test
    void theVerdictQuotesReplays() throws IOException {
        assertThat(Relay.in(folder).run("--explain").out()).endsWith("""
                        Verdict
                          Bound by computation: doubling the cores' speed saves 30%.
                          The critical path is 60% compute, 20% latency and 20% transfer.
                          An ideal network saves 40%; the load is uneven, with rank 0 working 1.33 times as long as the mean.
                        """);
    }

    /** 2.5 s of computing, 1 s of latency and 1 s of transfer. */
    @Test
    void theVerdictNamesTheNetworkTooIfItsPartsTogetherRivalComputation() throws IOException {
        assertThat(Relay.in(folder, 2, "0 compute 2.5s\n0 send 1 99984\n1 recv 0 99984\n")
                        .run("--explain")
                        .out())
                .contains("Bound by computation and the network alike: doubling the cores' speed saves 28%,"
                        + " and an ideal network saves 44%.");
    }

    @Test
    void theVerdictNamesASaturatedLink() throws IOException {
        assertThat(Relay.in(folder, 3, "* gather 399984 399984\n")
                        .run("--explain", "--set", "collectives.gather=default")
                        .out())
                .contains("Bound by bandwidth, with cluster_link_0_DOWN saturated 89% of the time:"
                        + " doubling every link's bandwidth saves 44%.");
    }

    @Test
    void theVerdictDoesNotBlameTheMachineForSleep() throws IOException {
        assertThat(Relay.in(folder, 1, "0 sleep 1s\n").run("--explain").out())
                .contains("Bound by MPI's overheads, sleep or calls without a model", "saves nothing");
    }

    @Test
    void aTraceThatTakesNoTimeHasPlainNumbers() throws IOException {
        Invocation run = Relay.in(folder, 1, "0 compute 0\n").run("--explain", "--format", "json");
        assertThat(run.out()).contains("Nothing in this trace takes any time.").doesNotContain("NaN", "null");
    }

    @Test
    void anExtraRunThatDeadlocksGivesNullAndAWarning() throws IOException {
        String calls = "3 send 0 1;0 recv 3 1;0 send 2 1;1 compute 0.25s;1 send 2 1;2 recv any 1;2 recv 0 1;";
        Invocation run = Relay.in(folder, 4, calls.replace(';', '\n')).run("--explain", "--format", "json");
        assertThat(parse(run).at("/efficiency/transfer").isNull()).isTrue();
        assertThat(run.err()).contains("some figures are unknown");
    }

    @Test
    void anInputIsNeverOverwritten() throws IOException {
        Relay relay = Relay.in(folder);
        Path hosts = Files.writeString(folder.resolve("hosts"), Relay.HOST + "0\n");
        Path link = Files.createSymbolicLink(folder.resolve("link"), relay.trace());
        for (Path input : new Path[] {relay.trace(), relay.platform(), hosts, link}) {
            String before = Files.readString(input);
            for (String flag : new String[] {"--timeline", "--report"}) {
                assertRefused(relay.run("--hostfile", hosts, flag, input), "is an input of this command");
            }
            assertThat(input).hasContent(before);
        }
    }

    @Test
    void outputsAreCheckedBeforeTheTraceIsRead() {
        Path page = folder.resolve("missing/page.html");
        assertRefused(Invocation.of("run", "no.trace", "--report", page), "its folder does not exist");
        Path both = folder.resolve("both");
        assertRefused(Invocation.of("run", "no.trace", "--report", both, "--timeline", both), "both name");
    }

    @Test
    void theManualIsTrue() throws IOException {
        Walkthrough.follow("docs/explaining.md", folder);
    }

    private static void assertRefused(Invocation run, String reason) {
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(reason);
    }

    private static JsonNode parse(Invocation run) throws IOException {
        assertThat(run.status()).as(run.err()).isZero();
        return new ObjectMapper().readTree(run.out());
    }
}
