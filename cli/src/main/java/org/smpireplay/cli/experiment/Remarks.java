package org.smpireplay.cli.experiment;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.smpireplay.cli.run.ModelSummary;
import org.smpireplay.cli.store.Outcome;
import org.smpireplay.engine.Prediction;
import org.smpireplay.platform.Placement;

/** Gathers what the replays behind one answer had to say, each thing once. */
final class Remarks {
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private String model = "";

    /** Keeps the prediction's warnings and notes, and returns its runtime. */
    double secondsOf(Prediction prediction) {
        ModelSummary summary = new ModelSummary("", false, prediction);
        model = summary.describeModel();
        notes.addAll(summary.notes());
        if (prediction.ranks() > 1 && isOnOneHost(prediction.job().placement())) {
            notes.add("All ranks ran on one node, so no message crossed the network; see --ranks-per-node.");
        }
        prediction.warnings().forEach(this::warn);
        return prediction.seconds();
    }

    void warn(Object warning) {
        warnings.add(warning.toString());
    }

    Outcome with(List<Double> numbers) {
        return new Outcome(numbers, model, List.copyOf(warnings), List.copyOf(notes), 0, "");
    }

    Outcome withError(int status, String error) {
        return Outcome.failed(status, error, List.copyOf(warnings));
    }

    private static boolean isOnOneHost(Placement placement) {
        return IntStream.range(1, placement.ranks()).allMatch(rank -> placement.host(rank) == placement.host(0));
    }
}
