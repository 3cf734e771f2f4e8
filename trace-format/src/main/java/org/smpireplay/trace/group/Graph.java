package org.smpireplay.trace.group;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A topology that lists each rank's neighbours, compared by value. */
public final class Graph implements Topology {
    private final int[][] sources;
    private final int[][] destinations;

    /** Takes over the arrays, which have one row for each rank. */
    public Graph(int[][] sources, int[][] destinations) {
        this.sources = sources;
        this.destinations = destinations;
    }

    public int size() {
        return sources.length;
    }

    @Override
    public int[] sources(int rank) {
        return sources[rank].clone();
    }

    @Override
    public int[] destinations(int rank) {
        return destinations[rank].clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Graph that
                        && Arrays.deepEquals(sources, that.sources)
                        && Arrays.deepEquals(destinations, that.destinations));
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.deepHashCode(sources) + Arrays.deepHashCode(destinations);
    }
}
