package org.smpireplay.engine.mpi;

import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.cpu.SharedCores;

/**
 * A host that runs ranks.
 *
 * @param speedFlops each core's speed, scaled
 * @param sharedCores null if every rank has a core of its own
 */
record Host(int id, double speedFlops, @Nullable SharedCores sharedCores, Protocol outside, Protocol inside) {
    Protocol protocolWith(Host other) {
        return other.id == id ? inside : outside;
    }
}
