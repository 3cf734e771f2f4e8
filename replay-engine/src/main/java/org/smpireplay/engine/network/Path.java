package org.smpireplay.engine.network;

import org.smpireplay.engine.sharing.Demand;

/** What every transfer from one host to another has in common. */
final class Path extends Demand {
    final int source;
    final int destination;
    final double latencySeconds;

    Path(
            int source,
            int destination,
            double latencySeconds,
            int[] linksAndUses,
            double weight,
            double capBytesPerSecond) {
        super(linksAndUses, weight, capBytesPerSecond);
        this.source = source;
        this.destination = destination;
        this.latencySeconds = latencySeconds;
    }
}
