package org.smpireplay.platform.placement;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** Hosts in order, each with room for some ranks, and the ways of dealing ranks to them. At least one has room. */
final class Slots {
    private final int[] hosts;
    /** How many slots there are up to and including each host. */
    private final long[] ends;

    Slots(int[] hosts, int[] slots) {
        this.hosts = hosts;
        this.ends = new long[hosts.length];
        for (int i = 0; i < ends.length; i++) {
            ends[i] = start(i) + slots[i];
        }
    }

    long total() {
        return ends[ends.length - 1];
    }

    private long start(int index) {
        return index == 0 ? 0 : ends[index - 1];
    }

    /** Slot after slot, and from the first again when they run out. */
    int[] wrapping(int ranks) {
        int[] placed = new int[ranks];
        int index = 0;
        for (int rank = 0; rank < ranks; rank++) {
            long slot = rank % total();
            index = slot == 0 ? 0 : index;
            while (slot >= ends[index]) {
                index++;
            }
            placed[rank] = hosts[index];
        }
        return placed;
    }

    /** Slot after slot. Too many ranks are spread evenly, so that neighbours stay together. */
    int[] block(int ranks) {
        int[] placed = new int[ranks];
        int index = 0;
        for (int rank = 0; rank < ranks; rank++) {
            long slot = ranks <= total() ? rank : rank * total() / ranks;
            while (slot >= ends[index]) {
                index++;
            }
            placed[rank] = hosts[index];
        }
        return placed;
    }

    /** In rounds: one rank to each host that has room left. When none has, all start afresh. */
    int[] cyclic(int ranks) {
        int[] placed = new int[ranks];
        int[] open = new int[hosts.length];
        Arrays.setAll(open, index -> index);
        int openCount = open.length;
        int rank = 0;
        for (int round = 0; rank < ranks && openCount > 0; round++) {
            int kept = 0;
            for (int i = 0; i < openCount && rank < ranks; i++) {
                if (ends[open[i]] - start(open[i]) > round) {
                    placed[rank++] = hosts[open[i]];
                    open[kept++] = open[i];
                }
            }
            openCount = kept;
        }
        for (int later = rank; later < ranks; later++) {
            placed[later] = placed[later - rank];
        }
        return placed;
    }

    /** Each rank draws a free slot. The shuffle stores only what it has moved, so its cost follows the ranks. */
    int[] random(int ranks, long seed) {
        Random random = new Random(seed);
        Map<Long, Long> moved = new HashMap<>();
        int[] placed = new int[ranks];
        for (int rank = 0; rank < ranks; rank++) {
            long drawn = rank % total();
            if (drawn == 0) {
                moved.clear();
            }
            long pick = drawn + Math.floorMod(random.nextLong(), total() - drawn);
            placed[rank] = hostOf(moved.getOrDefault(pick, pick));
            moved.put(pick, moved.getOrDefault(drawn, drawn));
        }
        return placed;
    }

    private int hostOf(long slot) {
        int low = 0;
        int high = ends.length - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (slot < ends[middle]) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return hosts[low];
    }
}
