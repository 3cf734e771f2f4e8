package org.smpireplay.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class ManualsTest {
    @Test
    void commandsAtEveryDepthGetAPageAndCompletion() throws IOException {
        try (FileSystem files = Jimfs.newFileSystem(Configuration.unix())) {
            Path share = files.getPath("/share");
            Manuals.write(share);
            assertThat(Files.readString(share.resolve("man/man1/smpi-replay.1")))
                    .contains("smpi\\-replay\\-run(1)", ".SH EXIT STATUS");
            assertThat(Files.readString(share.resolve("man/man1/smpi-replay-platform-show.1")))
                    .contains("\\fB\\-\\-nodes=N\\fR", ".SH EXAMPLES", "show dragonfly");
            assertThat(Files.readString(share.resolve("bash-completion/completions/smpi-replay")))
                    .contains("--hostfile", "--nodes");
        }
    }

    @Test
    void helpTextNeverBecomesARequest() {
        CommandSpec command = CommandSpec.create().name("tool");
        command.usageMessage().description(".so it's 10%% of a\\b");
        assertThat(ManPage.of(new CommandLine(command))).contains("\n\\&.so it\\(aqs 10% of a\\eb\n");
    }
}
