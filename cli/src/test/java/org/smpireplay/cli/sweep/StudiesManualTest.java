package org.smpireplay.cli.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smpireplay.cli.Walkthrough;

class StudiesManualTest {
    @Test
    void theCommandsPrintWhatThePageShows(@TempDir Path folder) throws IOException {
        Walkthrough.follow("docs/studies.md", folder);
        assertThat(folder.resolve("network.html")).content().contains("Heat map");
        assertThat(folder.resolve("network.csv")).content().hasLineCount(10);
    }
}
