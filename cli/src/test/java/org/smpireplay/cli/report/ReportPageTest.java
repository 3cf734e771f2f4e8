package org.smpireplay.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smpireplay.cli.Invocation;
import org.smpireplay.cli.Tools;
import org.smpireplay.cli.explain.Relay;

class ReportPageTest {
    /** Uses the page, and logs what it then shows. That line also proves that the console is being heard. */
    private static final String VISITOR = """
            <script>
            document.getElementById("zoom-in").click();
            const tips = [...document.querySelectorAll("rect[fill=transparent]")].map((surface) => {
              const box = surface.getBoundingClientRect();
              surface.dispatchEvent(new PointerEvent("pointermove", {clientX: box.left + 2, clientY: box.bottom - 2}));
              return document.getElementById("tip").textContent.replaceAll("\\n", "; ");
            });
            console.log(`bold: ${document.querySelectorAll("b").length} | ${tips.join(" | ")}`);
            </script>
            """;

    @TempDir
    Path folder;

    @Test
    void namesStayTextAndNothingIsFetched() throws IOException {
        assertThat(page(Relay.in(folder)))
                .content()
                .contains("Bound by computation", "&lt;/script&gt;&lt;b&gt;&quot;a&quot; &amp; #{{b}}")
                .doesNotContain(Relay.HOST, "<script src", "href=\"http");
    }

    @Test
    void chromiumDrawsAndZoomsItWithoutAnError() throws IOException, InterruptedException {
        assertThat(console(page(Relay.in(folder))))
                .singleElement()
                .asString()
                .contains(
                        "bold: 0",
                        "rank 1 on " + Relay.HOST + "1, at 1.2",
                        "Waiting for another rank: 100%",
                        "Compute: 2 s",
                        "rank 1 to rank 0; 0 B");
    }

    @Test
    void manyRanksAreGroupedOnAPageUnderFiveMegabytes() throws IOException, InterruptedException {
        Path page = page(Relay.in(folder, 1024, "* compute 5.99s\n* barrier\n* allreduce 8\n* sleep 5.9s\n"));
        assertThat(Files.size(page)).isLessThan(5_000_000);
        assertThat(console(page)).singleElement().asString().contains("ranks 1008\u20131023, at");
    }

    @Test
    void aTraceThatTakesNoTimeStillDraws() throws IOException, InterruptedException {
        assertThat(console(page(Relay.in(folder, 1, "0 compute 0\n"))))
                .singleElement()
                .asString()
                .contains("bold: 0");
    }

    private Path page(Relay relay) {
        Path page = folder.resolve("report.html");
        Invocation run = relay.run("--report", page);
        assertThat(run.status()).as(run.err()).isZero();
        return page;
    }

    /** Everything that the page and the visitor put on the browser's console. */
    private List<String> console(Path page) throws IOException, InterruptedException {
        Tools.require("chromium");
        Files.writeString(page, Files.readString(page) + VISITOR);
        List<String> command = new ArrayList<>(List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--enable-logging=stderr",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                page.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add(1, "--no-sandbox");
        }
        Path log = folder.resolve("chromium.log");
        Process chromium = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(chromium.waitFor(2, TimeUnit.MINUTES))
                    .as("Chromium ended")
                    .isTrue();
        } finally {
            chromium.destroyForcibly();
        }
        return Files.readAllLines(log).stream()
                .filter(line -> line.contains(":CONSOLE"))
                .toList();
    }
}
