package org.smpireplay.engine.network;

import it.unimi.dsi.fastutil.HashCommon;
import org.jspecify.annotations.Nullable;

/**
 * The paths that were used lately. The table grows with the pairs that talk, up to a limit that is linear in the hosts;
 * at that limit it starts afresh whenever it is full. Invariant: open addressing, and at most half full.
 */
final class RecentPaths {
    private static final int PAIRS_PER_HOST = 64;
    private static final int FEWEST_PAIRS = 1 << 14;
    private static final int MOST_PAIRS = 1 << 18;

    private final long limit;
    private @Nullable Path[] table = new Path[64];
    private int size;

    RecentPaths(int hosts) {
        limit = Math.max(FEWEST_PAIRS, Math.min(MOST_PAIRS, (long) PAIRS_PER_HOST * hosts));
    }

    @Nullable
    Path get(int source, int destination) {
        return table[placeOf(source, destination)];
    }

    /** Adds a path that is not here. */
    void add(Path path) {
        if (2 * size == table.length) {
            @Nullable Path[] old = table;
            boolean grows = size < limit;
            table = new Path[grows ? 2 * old.length : old.length];
            size = 0;
            for (int i = 0; grows && i < old.length; i++) {
                if (old[i] != null) {
                    add(old[i]);
                }
            }
        }
        table[placeOf(path.source, path.destination)] = path;
        size++;
    }

    private int placeOf(int source, int destination) {
        int mask = table.length - 1;
        int place = (int) HashCommon.mix(((long) source << Integer.SIZE) | destination) & mask;
        for (Path path = table[place]; path != null; path = table[place]) {
            if (path.source == source && path.destination == destination) {
                break;
            }
            place = (place + 1) & mask;
        }
        return place;
    }
}
