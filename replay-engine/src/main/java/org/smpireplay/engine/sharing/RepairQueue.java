package org.smpireplay.engine.sharing;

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
        long[] words = this.words;
        for (; sorted < size; sorted++) {
            rise(sorted, words[sorted]);
        }
        long first = words[0];
        sorted = --size;
        // The gap sinks to the bottom with no branch to guess, and the last word seldom has far to rise from there.
        int gap = 0;
        for (int child = 1; child < size; child = 2 * gap + 1) {
            child += (int) ((words[child + 1] - words[child]) >>> (Long.SIZE - 1));
            words[gap] = words[child];
            gap = child;
        }
        rise(gap, words[size]);
        return (int) first & Integer.MAX_VALUE;
    }

    private void rise(int from, long word) {
        int place = from;
        for (; place > 0 && words[(place - 1) >> 1] > word; place = (place - 1) >> 1) {
            words[place] = words[(place - 1) >> 1];
        }
        words[place] = word;
    }
}
