package org.smpireplay.cli.options;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.Scenario;
import org.smpireplay.engine.settings.Settings;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.PlatformSpec;
import org.smpireplay.platform.Property;
import org.smpireplay.platform.io.Platforms;
import org.smpireplay.studies.Failure;
import org.smpireplay.studies.PlacementChoice;
import org.smpireplay.trace.Trace;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say what a trace is replayed on: platform, placement and settings. */
public final class MachineOptions {
    @Option(
            names = {"-p", "--platform"},
            paramLabel = "FILE|PRESET",
            description = "The machine: a YAML, JSON or SimGrid XML file, or a name from 'smpi-replay platform list'."
                    + " Default: a built-in cluster sized to the trace.")
    @Nullable
    String platform;

    @Mixin
    PlacementOptions placement = new PlacementOptions();

    @Mixin
    SettingOptions settings = new SettingOptions();

    /** Sets a flag as picocli would, or returns false if it is another flag, is repeated, or has a doubtful value. */
    public boolean take(String flag, String value) {
        if (flag.equals("--set")) {
            settings.assignments.add(value);
        } else if ((flag.equals("-p") || flag.equals("--platform")) && platform == null) {
            platform = value;
        } else {
            return placement.take(flag, value);
        }
        return true;
    }

    /** Whether no platform was named. */
    public boolean isBuiltIn() {
        return platform == null;
    }

    /** A file or a preset, or the built-in cluster if there is no name. */
    public static PlatformSpec readPlatform(@Nullable String name) {
        try {
            return name == null ? Platforms.builtIn() : Platforms.named(name, Path.of(""));
        } catch (PlatformException refusal) {
            if (name != null && looksLikeATrace(name)) {
                throw Failure.badInput(name + " looks like a trace, and a platform belongs here; name the trace first");
            }
            throw refusal;
        }
    }

    private static boolean looksLikeATrace(String name) {
        return Files.exists(Path.of(name)) && (name.contains(".trace") || name.endsWith(".otf2"));
    }

    /** The platform, with the fields that were set. */
    public PlatformSpec readPlatform() {
        return settings.overrides().applyTo(readPlatform(platform));
    }

    public List<Property> changedFields() {
        return settings.overrides().fields();
    }

    /** The platform's files, a selector's table and the hostfile. */
    public List<Path> files(PlatformSpec spec) {
        List<Path> files = new ArrayList<>(spec.files());
        files.addAll(new Settings(spec, settings.overrides().settings())
                .collectives()
                .files());
        files.addAll(placement.files());
        return files;
    }

    public PlacementChoice placing() {
        return placement.choice();
    }

    public Scenario scenario(Trace recording, PlatformSpec spec) {
        return new Scenario(
                recording, spec, placement.rule(recording), settings.overrides().settings());
    }
}
