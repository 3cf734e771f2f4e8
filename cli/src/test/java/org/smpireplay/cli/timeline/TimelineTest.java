package org.smpireplay.cli.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smpireplay.cli.Invocation;
import org.smpireplay.cli.Tools;
import org.smpireplay.cli.explain.Relay;

class TimelineTest {
    @TempDir
    Path folder;

    @Test
    void chromeJsonHasNestedSpansAndAnArrow() throws IOException {
        assertThat(events())
                .containsExactly(
                        "0 s: 0 B " + Relay.REGION,
                        "0 s: 0 B compute",
                        "0 s: 1 B recv",
                        "2 s: 0 E",
                        "2 s: 0 E",
                        "2 s: 0 B send",
                        "2 s: 0 s message",
                        "4 s: 1 f message",
                        "4 s: 0 E",
                        "4 s: 0 B finalize",
                        "4 s: 0 E",
                        "4 s: 1 E",
                        "4 s: 1 B compute",
                        "5 s: 1 E",
                        "5 s: 1 B finalize",
                        "5 s: 1 E");
    }

    @Test
    void aRangeCutsSpansAndDropsOtherRanks() throws IOException {
        assertThat(events("--timeline-ranks", "1-9", "--timeline-from", "1s", "--timeline-to", "3000ms"))
                .containsExactly("1 s: 1 B recv", "3 s: 1 E");
    }

    @Test
    void anArrowThatLeavesInTheRangeIsKeptWhole() throws IOException {
        assertThat(events("--timeline-to", "3s")).contains("2 s: 0 s message", "4 s: 1 f message");
        assertThat(events("--timeline-from", "3s")).noneMatch(event -> event.contains("message"));
    }

    @Test
    void pjDumpReadsThePajeFile() throws IOException, InterruptedException {
        assertThat(dump())
                .contains(
                        "State, rank 1 on " + Relay.HOST + "1, Call, 0.000000, 4.000000, 4.000000, 0.000000, recv",
                        "Region, 0.000000, 2.000000, 2.000000, 0.000000, " + Relay.REGION.replace('"', '\''),
                        "Link, 0, Message, 2.000000, 4.000000, 2.000000, message, rank 0");
        assertThat(dump("--timeline-from", "1s", "--timeline-to", "3s")).contains("Call, 1.000000, 3.000000");
    }

    @Test
    void aFailedReplayLeavesTheEarlierFile() throws IOException {
        Path file = Files.writeString(folder.resolve("old.json"), "old");
        assertThat(Relay.in(folder, 2, "0 recv 1 8\n").run("--timeline", file).status())
                .isEqualTo(3);
        assertThat(file).hasContent("old");
        assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
    }

    @ParameterizedTest
    @CsvSource({
        "--timeline-ranks, 3-1, a rising range",
        "--timeline-ranks, 2, last rank is 1",
        "--timeline-from, soon, --timeline-from: ",
        "--timeline-to, 0s, must be later"
    })
    void aBadRangeIsRefused(String flag, String value, String reason) throws IOException {
        Invocation run = Relay.in(folder).run("--timeline", folder.resolve("t.json"), flag, value);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(reason);
        assertThat(folder.resolve("t.json")).doesNotExist();
    }

    @Test
    void aPagesNameGetsAPointerToReport() throws IOException {
        assertThat(Relay.in(folder).run("--timeline", folder.resolve("t.html")).err())
                .contains("use --report");
    }

    private List<String> events(Object... flags) throws IOException {
        List<String> events = new ArrayList<>();
        try (InputStream in = new GZIPInputStream(Files.newInputStream(write("t.json.gz", flags)))) {
            for (JsonNode event : new ObjectMapper().readTree(in).get("traceEvents")) {
                String phase = event.get("ph").asText();
                if (!phase.equals("M")) {
                    events.add((event.get("ts").asLong() / 1_000_000 + " s: "
                                    + (event.get("tid").asInt() - 1) + " " + phase + " "
                                    + event.path("name").asText())
                            .strip());
                }
            }
        }
        return events;
    }

    private String dump(Object... flags) throws IOException, InterruptedException {
        Tools.require("pj_dump");
        Process dump = new ProcessBuilder("pj_dump", write("t.paje", flags).toString())
                .redirectErrorStream(true)
                .start();
        String text = new String(dump.getInputStream().readAllBytes(), UTF_8);
        assertThat(dump.waitFor()).as(text).isZero();
        return text;
    }

    private Path write(String name, Object... flags) throws IOException {
        List<Object> arguments = new ArrayList<>(List.of("--timeline", folder.resolve(name)));
        arguments.addAll(List.of(flags));
        Invocation run = Relay.in(folder).run(arguments.toArray());
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("Predicted runtime: 5 s").doesNotContain("Verdict");
        return folder.resolve(name);
    }
}
