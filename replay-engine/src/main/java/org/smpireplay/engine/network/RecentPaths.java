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
    private static final int LATENCY = 0;
    private static final int WEIGHT = 1;
    private static final int CAP = 2;
    private static final int HOP_COUNT = 3;
    private static final int HOPS = 4;

    private final long limit;
    /** For each pair of ends, their key and where the words of its two directions start, or 0, in the halves of a word. */
    private long[] table = new long[128];

    private long[] words = new long[1024];
    private int wordCount = 1;
    private int size;

    RecentPaths(int hosts) {
        limit = Math.max(FEWEST_PAIRS, Math.min(MOST_PAIRS, (long) PAIRS_PER_HOST * hosts));
    }

    /** Fills in the path, or returns false if it is not here. */
    boolean get(int source, int destination, Path path) {
        int at = (int) (table[placeOf(key(source, destination)) + 1] >>> shift(source, destination));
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
        } else if (4 * size == table.length) {
            growTable();
        }
        int at = wordCount;
        wordCount += HOPS + hops.size();
        if (wordCount > words.length) {
            words = Arrays.copyOf(words, 2 * wordCount);
        }
        words[at + LATENCY] = Double.doubleToRawLongBits(latencySeconds);
        words[at + WEIGHT] = Double.doubleToRawLongBits(weight);
        words[at + CAP] = Double.doubleToRawLongBits(capLevel);
        words[at + HOP_COUNT] = hops.size();
        hops.getElements(0, words, at + HOPS, hops.size());
        int place = placeOf(key(source, destination));
        table[place] = key(source, destination);
        table[place + 1] |= (long) at << shift(source, destination);
        size++;
    }

    private void growTable() {
        long[] old = table;
        table = new long[2 * old.length];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from + 1] != 0) {
                int place = placeOf(old[from]);
                table[place] = old[from];
                table[place + 1] = old[from + 1];
            }
        }
    }

    private int placeOf(long key) {
        int mask = table.length - 2;
        int place = (int) HashCommon.mix(key) & mask;
        while (table[place] != key && table[place + 1] != 0) {
            place = (place + 2) & mask;
        }
        return place;
    }

    private double number(int at) {
        return Double.longBitsToDouble(words[at]);
    }

    /** The two directions are mostly used together, so they have one key. */
    private static long key(int source, int destination) {
        return (long) Math.min(source, destination) << Integer.SIZE | Math.max(source, destination);
    }

    private static int shift(int source, int destination) {
        return ((source - destination) >> (Integer.SIZE - 1)) & Integer.SIZE;
    }
}
