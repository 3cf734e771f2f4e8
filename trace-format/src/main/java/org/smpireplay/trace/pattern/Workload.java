package org.smpireplay.trace.pattern;

import java.util.SplittableRandom;
import org.smpireplay.trace.Op;

/**
 * What a pattern is asked for.
 *
 * @param sizeBytes the size of each message, or of each rank's share in a collective
 * @param noise how far a burst may differ from {@code computeFlops}, as a share of it from 0 to 1
 * @param dimensions of a stencil's grid
 * @param collective the operation of the pattern {@code collective}
 */
public record Workload(
        int ranks,
        int steps,
        long sizeBytes,
        double computeFlops,
        double noise,
        long seed,
        int dimensions,
        Op collective) {

    /** A rank's own stream of noise, so that its lines do not depend on those of other ranks. */
    SplittableRandom noiseOf(int rank) {
        return new SplittableRandom(new SplittableRandom(seed).nextLong() + rank).split();
    }
}
