package org.smpireplay.cli.collectives;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.smpireplay.engine.Prediction;
import org.smpireplay.engine.Scenario;
import org.smpireplay.engine.collective.algorithm.Operation;

/**
 * The algorithms' times for one size.
 *
 * @param current what the platform and the settings choose by themselves
 * @param runs in the catalogue's order, without the algorithms whose needs the call does not meet
 */
record Heat(long sizeBytes, Run current, List<Run> runs) {
    /** Times closer than this share are a tie, which the earlier in the catalogue wins. */
    private static final double TIE = 1e-6;

    /** One algorithm's time, from the common start until the last rank leaves. */
    record Run(String algorithm, double seconds) {
        static Run of(Prediction prediction) {
            String key = prediction.algorithmsUsed().keySet().iterator().next();
            return new Run(key.substring(key.indexOf(' ') + 1), prediction.seconds());
        }
    }

    /** Replays the scenario's single call with each algorithm, on all cores. */
    static Heat run(Operation operation, long sizeBytes, Scenario scenario, Prediction current) {
        List<Run> runs = operation.algorithms().parallelStream()
                .flatMap(algorithm ->
                        Optional.of(Run.of(scenario.with("collectives." + operation.label(), algorithm.name())
                                        .run()))
                                .filter(run -> run.algorithm().equals(algorithm.name()))
                                .stream())
                .toList();
        return new Heat(sizeBytes, Run.of(current), runs);
    }

    Run winner() {
        return fastest(runs);
    }

    Optional<Run> runnerUp() {
        List<Run> others = new ArrayList<>(runs);
        others.remove(winner());
        return others.isEmpty() ? Optional.empty() : Optional.of(fastest(others));
    }

    Optional<Run> runOf(String algorithm) {
        return runs.stream().filter(run -> run.algorithm().equals(algorithm)).findFirst();
    }

    /** A run's time as a multiple of the winner's. */
    double slowdown(Run run) {
        return run.seconds() == winner().seconds() ? 1 : run.seconds() / winner().seconds();
    }

    private static Run fastest(List<Run> runs) {
        double least = runs.stream()
                .min(Comparator.comparingDouble(Run::seconds))
                .orElseThrow()
                .seconds();
        return runs.stream()
                .filter(run -> run.seconds() <= least * (1 + TIE))
                .findFirst()
                .orElseThrow();
    }
}
