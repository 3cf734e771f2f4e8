package org.smpireplay.engine.sharing;

import it.unimi.dsi.fastutil.longs.LongHeaps;
import java.util.Arrays;

/**
 * The resources that may be unsound, lowest level first. The order only saves work, so the level's leading digits do, and
 * a resource is one word. New ones are sorted in when the next is asked for. That keeps the heap out of the solver's loops
 * over hops, which the JIT then compiles much sooner.
 */
final class RepairQueue {
    private static final long LEVEL_BITS = -1L << Integer.SIZE;
    private static final long ONLY_OVERLOADED = 1L << (Integer.SIZE - 1);

    private long[] words = new long[64];
    private int sorted;
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    /** An overload may pass once the flows that caused it are repaired, so at one level those that limit flows go first. */
    void add(int resource, double level, boolean limitsFlows) {
        if (size == words.length) {
            words = Arrays.copyOf(words, 2 * size);
        }
        words[size++] =
                (Double.doubleToRawLongBits(level) & LEVEL_BITS) | (limitsFlows ? 0 : ONLY_OVERLOADED) | resource;
    }

    /** The queue must not be empty. */
    int removeFirst() {
        for (; sorted < size; sorted++) {
            LongHeaps.upHeap(words, size, sorted, null);
        }
        long first = words[0];
        sorted = --size;
        if (size > 0) {
            words[0] = words[size];
            LongHeaps.downHeap(words, size, 0, null);
        }
        return (int) first & Integer.MAX_VALUE;
    }
}
