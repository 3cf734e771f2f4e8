package org.smpireplay.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smpireplay.cli.calibrate.CalibrateCommand;
import org.smpireplay.cli.check.CheckCommand;
import org.smpireplay.cli.collectives.CollectivesCommand;
import org.smpireplay.cli.compare.CompareCommand;
import org.smpireplay.cli.platform.PlatformCommand;
import org.smpireplay.cli.record.RecordCommand;
import org.smpireplay.cli.run.RunCommand;
import org.smpireplay.cli.settings.SettingsCommand;
import org.smpireplay.cli.sweep.SweepCommand;
import org.smpireplay.cli.trace.ConvertCommand;
import org.smpireplay.cli.trace.GenerateCommand;
import org.smpireplay.cli.trace.InspectCommand;

/** The list of commands. Picocli reads a command by reflection, which is slow, so a run loads only the one it needs. */
final class Commands {
    /** In the order that help shows them. */
    static final List<String> NAMES = List.of(
            "run",
            "record",
            "inspect",
            "convert",
            "generate",
            "platform",
            "calibrate",
            "collectives",
            "compare",
            "sweep",
            "check",
            "settings");

    private Commands() {}

    static @Nullable Object create(String name) {
        return switch (name) {
            case "record" -> new RecordCommand();
            case "inspect" -> new InspectCommand();
            case "convert" -> new ConvertCommand();
            case "generate" -> new GenerateCommand();
            case "run" -> new RunCommand();
            case "settings" -> new SettingsCommand();
            case "platform" -> new PlatformCommand();
            case "collectives" -> new CollectivesCommand();
            case "calibrate" -> new CalibrateCommand();
            case "sweep" -> new SweepCommand();
            case "compare" -> new CompareCommand();
            case "check" -> new CheckCommand();
            default -> null;
        };
    }
}
