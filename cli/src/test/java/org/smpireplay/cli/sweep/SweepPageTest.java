package org.smpireplay.cli.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smpireplay.cli.sweep.Sweeps.HEAT;
import static org.smpireplay.cli.sweep.Sweeps.sweep;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smpireplay.cli.Invocation;
import org.smpireplay.cli.Tools;

class SweepPageTest {
    private static final String NAME = "=a,\"b\"|<i id=x>";

    @TempDir
    Path folder;

    @Test
    void namesStayTextAndFailuresShow() throws IOException {
        assertThat(page())
                .content()
                .contains("&lt;i id", "2 of 8 rows failed", "<td>failed</td>")
                .doesNotContain("<i id");
    }

    @Test
    void aBrowserDrawsEveryRowOfTheSlice() throws Exception {
        Tools.require("chromium");
        Path drawn = folder.resolve("drawn.html");
        Process browser = new ProcessBuilder(
                        "chromium",
                        "--headless",
                        System.getProperty("user.name").equals("root") ? "--no-sandbox" : "--disable-gpu",
                        "--no-first-run",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-background-networking",
                        "--user-data-dir=" + folder.resolve("profile"),
                        "--dump-dom",
                        page().toUri().toString())
                .redirectOutput(drawn.toFile())
                .redirectError(Redirect.DISCARD)
                .start();
        try {
            assertThat(browser.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            browser.destroyForcibly();
        }
        String document = Files.readString(drawn);
        String charts = document.substring(document.indexOf("<section id=\"charts\""), document.indexOf("<table"));
        assertThat(charts).contains("<span>=a,\"b\"|&lt;i id=x&gt;</span>").doesNotContain("NaN", "<i id");
        assertThat(charts.split("<circle ", -1)).hasSize(1 + 6);
        assertThat(charts.split("<rect ", -1)).hasSize(1 + 8);
    }

    @Test
    void aPageThatCannotBeWrittenStopsTheSweepBeforeItRuns() {
        Invocation sweep = sweep(HEAT, "--report", folder.resolve("absent/page.html"));
        assertThat(sweep.status()).isEqualTo(2);
        assertThat(sweep.out()).isEmpty();
    }

    private Path page() throws IOException {
        Files.copy(HEAT, folder.resolve("heat.trace"));
        Files.copy(HEAT, folder.resolve(NAME));
        Path study = Files.writeString(
                folder.resolve("study.yaml"), "traces: [heat.trace, '" + NAME + "']\nvary: {scale.cpu: [0, 1, 2, 4]}");
        Path page = folder.resolve("page.html");
        assertThat(sweep(study, "--report", page).status()).isEqualTo(2);
        return page;
    }
}
