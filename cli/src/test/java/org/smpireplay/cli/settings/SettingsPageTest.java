package org.smpireplay.cli.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.smpireplay.cli.Invocation;
import org.smpireplay.cli.Tools;
import org.smpireplay.engine.settings.Setting;

class SettingsPageTest {
    /** This also pins the keys: one that left the catalogue would still be on the page. */
    @Test
    void theReferenceTableIsTheCatalogue() throws IOException {
        String table = Setting.all().stream().map(SettingsPageTest::row).collect(Collectors.joining());

        assertThat(Files.readString(Tools.ROOT.resolve("docs/settings.md"))).endsWith("|---|\n" + table);
    }

    @Test
    void theCommandFindsASettingBySimGridsName() {
        assertThat(Invocation.of("settings", "tcp-gamma").out())
                .startsWith("network.tcp-window (bytes)")
                .contains("0; on SimGrid XML, 4194304")
                .doesNotContain("scale.cpu");
    }

    private static String row(Setting setting) {
        return "| `%s` | %s | %s | %s | %s |\n"
                .formatted(
                        setting.key(),
                        SettingsCommand.typeOf(setting),
                        SettingsCommand.defaultOf(setting),
                        setting.help(),
                        setting.aliases().stream()
                                .map(alias -> "`" + alias + "`")
                                .collect(Collectors.joining(", ")));
    }
}
