package org.smpireplay.engine.network;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * The paths that were used lately, one after another in an array. A replay meets a path again only after thousands of
 * others, so a look-up mostly misses the processor's cache, and this layout makes that one miss.
 *
 * <p>The table grows with the pairs that talk, up to a limit that is linear in the hosts; at that limit it starts afresh
 * whenever it is full. Invariant: open addressing, at most half full, and no word is written twice, because flows read
 * their links from the array.
 */
final class RecentPaths {
    private static final int PAIRS_PER_HOST = 64;
    private static final int FEWEST_PAIRS = 1 << 14;
    private static final int MOST_PAIRS = 1 << 18;
    private static final int MOST_WORDS = 1 << 23;

    // A path's words. Its hops come last.
    private static final int PAIR = 0;
    private static final int LATENCY = 1;
    private static final int WEIGHT = 2;
    private static final int CAP = 3;
    private static final int HOP_COUNT = 4;
    private static final int HOPS = 5;

    private final long limit;
    /** Where each path's words start, or 0. */
    private int[] table = new int[64];

    private long[] words = new long[1024];
    private int wordCount = 1;
    private int size;

    RecentPaths(int hosts) {
        limit = Math.max(FEWEST_PAIRS, Math.min(MOST_PAIRS, (long) PAIRS_PER_HOST * hosts));
    }

    /** Fills in the path, or returns false if it is not here. */
    boolean get(int source, int destination, Path path) {
        int at = table[placeOf(pair(source, destination))];
        if (at == 0) {
            return false;
        }
        path.latencySeconds = number(at + LATENCY);
        path.set(words, at + HOPS, (int) words[at + HOP_COUNT], number(at + WEIGHT), number(at + CAP));
        return true;
    }

    /** Adds a path that is not here. */
    void add(int source, int destination, double latencySeconds, double weight, double capLevel, LongArrayList hops) {
        if (size == limit || wordCount > MOST_WORDS) {
            Arrays.fill(table, 0);
            words = new long[words.length];
            wordCount = 1;
            size = 0;
        } else if (2 * size == table.length) {
            growTable();
        }
        int at = wordCount;
        wordCount += HOPS + hops.size();
        if (wordCount > words.length) {
            words = Arrays.copyOf(words, 2 * wordCount);
        }
        words[at + PAIR] = pair(source, destination);
        words[at + LATENCY] = Double.doubleToRawLongBits(latencySeconds);
        words[at + WEIGHT] = Double.doubleToRawLongBits(weight);
        words[at + CAP] = Double.doubleToRawLongBits(capLevel);
        words[at + HOP_COUNT] = hops.size();
        hops.getElements(0, words, at + HOPS, hops.size());
        table[placeOf(words[at + PAIR])] = at;
        size++;
    }

    private void growTable() {
        table = new int[2 * table.length];
        for (int at = 1; at < wordCount; at += HOPS + (int) words[at + HOP_COUNT]) {
            table[placeOf(words[at + PAIR])] = at;
        }
    }

    private int placeOf(long pair) {
        int mask = table.length - 1;
        // The two directions are mostly used together, so they start from the same place.
        int place = (int) HashCommon.mix(Math.min(pair, Long.rotateLeft(pair, Integer.SIZE))) & mask;
        while (table[place] != 0 && words[table[place] + PAIR] != pair) {
            place = (place + 1) & mask;
        }
        return place;
    }

    private double number(int at) {
        return Double.longBitsToDouble(words[at]);
    }

    private static long pair(int source, int destination) {
        return (long) source << Integer.SIZE | destination;
    }
}
