package org.smpireplay.engine.sharing;

import java.util.Arrays;

/**
 * A <em>hop</em> is one bundle's use of one resource, and a place in these arrays. A bundle's hops lie side by side, so
 * that passing on a new level reads a line or two of the processor's cache.
 */
final class Hops {
    /** No hop has this place. */
    static final int NONE = 0;

    int[] resources = new int[256];
    /** What the bundle's flows together add to the resource's load for each unit of their level. */
    double[] loads = new double[resources.length];

    Bundle[] bundles = new Bundle[resources.length];

    // Its place in its resource's list of foreign hops.
    int[] next = new int[resources.length];
    int[] previous = new int[resources.length];

    private int size = NONE + 1;

    /** Gives a bundle so many places for good, and returns the first. */
    int allocate(Bundle bundle, int count) {
        if (size + count > resources.length) {
            int length = 2 * (size + count);
            resources = Arrays.copyOf(resources, length);
            loads = Arrays.copyOf(loads, length);
            bundles = Arrays.copyOf(bundles, length);
            next = Arrays.copyOf(next, length);
            previous = Arrays.copyOf(previous, length);
        }
        Arrays.fill(bundles, size, size + count, bundle);
        size += count;
        return size - count;
    }
}
