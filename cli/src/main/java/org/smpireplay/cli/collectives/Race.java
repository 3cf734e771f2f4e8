package org.smpireplay.cli.collectives;

import java.util.Comparator;
import java.util.List;
import org.smpireplay.engine.collective.algorithm.Operation;

/** One operation on one number of ranks, with a heat for each size in rising order. */
record Race(Operation operation, int ranks, List<Heat> heats) {
    /** The algorithm whose worst slowdown over the sizes is least, for a choice that cannot depend on the size. */
    String allRounder() {
        return heats.get(0).runs().stream()
                .map(Heat.Run::algorithm)
                .min(Comparator.comparingDouble(this::worstSlowdown))
                .orElseThrow();
    }

    private double worstSlowdown(String algorithm) {
        return heats.stream()
                .mapToDouble(heat -> heat.runOf(algorithm).map(heat::slowdown).orElse(Double.POSITIVE_INFINITY))
                .max()
                .orElseThrow();
    }
}
