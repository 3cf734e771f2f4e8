package org.smpireplay.engine.sharing;

import java.util.Arrays;

/**
 * A <em>hop</em> is one bundle's use of one resource, and a place in these arrays. A bundle's hops lie side by side, so
 * that passing on a new level reads a line or two of the processor's cache.
 */
final class Hops {
    /** No hop has this place. */
    static final int NONE = 0;

    /** Each is a {@link Demand#hop}. */
    long[] words = new long[256];

    Bundle[] bundles = new Bundle[words.length];

    // Its place in its resource's list of foreign hops.
    int[] next = new int[words.length];
    int[] previous = new int[words.length];

    private int size = NONE + 1;

    /** Gives a bundle so many places for good, and returns the first. */
    int allocate(Bundle bundle, int count) {
        if (size + count > words.length) {
            int length = 2 * (size + count);
            words = Arrays.copyOf(words, length);
            bundles = Arrays.copyOf(bundles, length);
            next = Arrays.copyOf(next, length);
            previous = Arrays.copyOf(previous, length);
        }
        Arrays.fill(bundles, size, size + count, bundle);
        size += count;
        return size - count;
    }

    int resource(int hop) {
        return Demand.link(words[hop]);
    }

    /** What the hop carries for a share of the given size. */
    double load(int hop, double share) {
        return Demand.load(words[hop], share);
    }
}
