package org.smpireplay.cli.run;

import java.io.IOException;
import java.nio.file.Path;
import org.smpireplay.cli.MachineOptions;
import org.smpireplay.cli.Subcommand;
import org.smpireplay.cli.TraceOptions;
import org.smpireplay.cli.output.Format;
import org.smpireplay.cli.output.Json;
import org.smpireplay.cli.output.ProgressBar;
import org.smpireplay.engine.Prediction;
import org.smpireplay.engine.Scenario;
import org.smpireplay.engine.Simulation;
import org.smpireplay.platform.Blueprint;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Replays one trace on one platform. */
@Command(
        name = "run",
        description = "Replay a trace on a platform and predict its runtime.",
        footer = {
            "  smpi-replay run app.trace --platform infiniband",
            "  smpi-replay run index -p cluster.xml --hostfile hosts --set scale.bandwidth=2 --format json"
        })
public final class RunCommand extends Subcommand {
    @Parameters(
            paramLabel = "TRACE",
            description = "A trace file, an index, a folder of rank files or an OTF2 archive.")
    Path trace = Path.of("");

    @Mixin
    MachineOptions machine = new MachineOptions();

    @Mixin
    TraceOptions traceOptions = new TraceOptions();

    @Option(names = "--format", paramLabel = "text|json", description = "How to print the result. Default: text.")
    Format format = Format.TEXT;

    @Option(names = "--strict", description = "Fail with status 3 if the prediction would rest on a guess.")
    boolean strict;

    @Override
    public Integer call() throws IOException {
        Blueprint platform = machine.readPlatform();
        Scenario scenario = machine.scenario(traceOptions.read(trace), platform);
        Prediction prediction = replay(scenario.prepare());
        if (strict) {
            prediction.requireNoGuess();
        }
        warn(prediction.warnings());
        ModelSummary model = new ModelSummary(platform.name(), machine.isBuiltIn(), prediction);
        switch (format) {
            case TEXT -> new TextReport(prediction, model).print(out());
            case JSON -> Json.write(out(), new JsonReport(prediction, model)::writeFields);
        }
        return 0;
    }

    private Prediction replay(Simulation simulation) {
        try (ProgressBar unused = ProgressBar.start(err(), "Replaying", simulation::progress)) {
            return simulation.run().get(0);
        }
    }
}
