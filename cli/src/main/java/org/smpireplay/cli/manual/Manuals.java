package org.smpireplay.cli.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.smpireplay.cli.Main;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Run by the build: fills a {@code share} folder, laid out as man and bash-completion expect it beside {@code bin}. */
public final class Manuals {
    private Manuals() {}

    public static void main(String[] args) throws IOException {
        write(Path.of(args[0]));
    }

    static void write(Path share) throws IOException {
        CommandLine root = Main.commandLine();
        writePages(root, Files.createDirectories(share.resolve("man/man1")));
        Path completions = Files.createDirectories(share.resolve("bash-completion/completions"));
        Files.writeString(completions.resolve(root.getCommandName()), AutoComplete.bash(root.getCommandName(), root));
    }

    private static void writePages(CommandLine command, Path folder) throws IOException {
        Files.writeString(folder.resolve(ManPage.name(command) + ".1"), ManPage.of(command));
        for (CommandLine subcommand : command.getSubcommands().values()) {
            writePages(subcommand, folder);
        }
    }
}
