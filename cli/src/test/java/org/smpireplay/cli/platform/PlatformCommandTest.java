package org.smpireplay.cli.platform;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smpireplay.cli.Invocation;

class PlatformCommandTest {
    private static final String SITES = """
            <platform version="4.1"><zone id="grid" routing="Full">
              <cluster id="a" prefix="a" suffix="" radical="0-3" speed="1Gf" bw="1GBps" lat="1us" router_id="ra"/>
              <cluster id="b" prefix="b" suffix="" radical="0-3" speed="2Gf" bw="1GBps" lat="1us" router_id="rb"/>
              <link id="wan" bandwidth="100MBps" latency="1ms"/>
              <zoneRoute src="a" dst="b" gw_src="ra" gw_dst="rb"><link_ctn id="wan"/></zoneRoute>
            </zone></platform>
            """;

    @TempDir
    Path folder;

    private static JsonNode json(Object... arguments) throws IOException {
        Invocation run = Invocation.of(arguments);
        assertThat(run.err()).isEmpty();
        return new ObjectMapper().readTree(run.out());
    }

    @Test
    void aWarningIsASentenceWithItsFileAndLine() throws IOException {
        Path file = Files.writeString(
                folder.resolve("odd.xml"),
                SITES.replace(
                        "<link id=",
                        "<host id='h' speed='1Gf'><disk id='d' read_bw='1MBps' write_bw='1MBps'/></host><link id="));
        assertThat(Invocation.of("platform", "convert", file, folder.resolve("odd.yaml"))
                        .err())
                .startsWith("warning: " + file + ":4: ")
                .contains("[not-modelled]");
    }

    @Test
    void listNamesThePresetsAndTheDefault() throws IOException {
        assertThat(Invocation.of("platform", "list").out()).contains("laptop", "ideal", "(the default)");
        assertThat(json("platform", "list", "--format", "json").get("presets")).hasSize(6);
    }

    @Test
    void showGivesAClustersDiameterAndBisection() throws IOException {
        JsonNode shown = json("platform", "show", "torus", "--nodes", "64", "--format", "json");
        assertThat(shown.get("cores").asInt()).isEqualTo(64 * 32);
        assertThat(shown.get("diameterLinks").asInt()).isEqualTo(6);
        assertThat(shown.get("bisectionBytesPerSecond").asDouble()).isEqualTo(2 * 16 * 5e9);
        assertThat(shown.get("estimated").asBoolean()).isFalse();
    }

    @Test
    void showEstimatesThemBetweenClusters() throws IOException {
        Path file = Files.writeString(folder.resolve("sites.xml"), SITES);
        assertThat(Invocation.of("platform", "show", file).out())
                .contains("3 links (estimated)", "100 MB/s one way (estimated)", "1 Gflop/s to 2 Gflop/s");
    }

    @Test
    void routeGrowsAnAutoPlatformToReachItsHosts() throws IOException {
        JsonNode route = json("platform", "route", "ethernet", "0", "node500", "--format", "json");
        assertThat(route.findValuesAsText("name")).containsExactly("cluster_link_0_UP", "cluster_link_500_DOWN");
        assertThat(route.get("latencySeconds").asDouble()).isEqualTo(25e-6);
    }

    @Test
    void routeNamesTheHostsThatThereAre() {
        Invocation run = Invocation.of("platform", "route", "laptop", "node0", "gpu");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("no host 'gpu'", "node0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.yaml", "out.json"})
    void aConvertedPlatformHasTheSameRoutes(String name) throws IOException {
        Path file = Files.writeString(folder.resolve("sites.xml"), SITES);
        assertThat(Invocation.of("platform", "convert", file, folder.resolve(name))
                        .status())
                .isZero();
        assertThat(Invocation.of("platform", "route", folder.resolve(name), "a1", "b2")
                        .out())
                .contains("wan", "1.002 ms")
                .isEqualTo(Invocation.of("platform", "route", file, "a1", "b2").out());
    }

    @Test
    void convertDoesNotOverwriteItsInput() throws IOException {
        Path file = Files.writeString(folder.resolve("mine.yaml"), "extends: torus # mine\n");
        assertThat(Invocation.of("platform", "convert", file, file).status()).isEqualTo(2);
        assertThat(file).hasContent("extends: torus # mine\n");
    }
}
