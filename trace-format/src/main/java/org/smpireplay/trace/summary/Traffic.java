package org.smpireplay.trace.summary;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.TreeMap;

/** Point-to-point messages by size and by pair of ranks. Only the heaviest pairs are kept, so memory is bounded. */
public final class Traffic {
    /** The most pairs that are kept. */
    public static final int MAX_PAIRS = 10_000;

    private static final Comparator<Pair> HEAVIEST_FIRST = Comparator.comparingLong(Pair::bytes)
            .thenComparingLong(Pair::messages)
            .reversed()
            .thenComparingInt(Pair::from)
            .thenComparingInt(Pair::to);

    /** All that one rank sends another. */
    public record Pair(int from, int to, long messages, long bytes) {}

    private final Tally total = new Tally();
    private final SortedMap<Long, Tally> bySize = new TreeMap<>();
    private final PriorityQueue<Pair> heaviest = new PriorityQueue<>(HEAVIEST_FIRST.reversed());
    private Int2ObjectMap<Tally> byDestination = new Int2ObjectOpenHashMap<>(4);
    private long pairCount;

    void add(int destination, long bytes) {
        total.add(1, bytes);
        bySize.computeIfAbsent(Long.highestOneBit(bytes), unused -> new Tally()).add(1, bytes);
        byDestination.computeIfAbsent(destination, unused -> new Tally()).add(1, bytes);
    }

    void endRank(int rank) {
        for (Int2ObjectMap.Entry<Tally> entry : byDestination.int2ObjectEntrySet()) {
            Pair pair = new Pair(rank, entry.getIntKey(), entry.getValue().count, entry.getValue().bytes);
            if (heaviest.size() < MAX_PAIRS) {
                heaviest.add(pair);
            } else if (HEAVIEST_FIRST.compare(pair, heaviest.element()) < 0) {
                heaviest.remove();
                heaviest.add(pair);
            }
        }
        pairCount += byDestination.size();
        byDestination = new Int2ObjectOpenHashMap<>(4);
    }

    public Tally total() {
        return total;
    }

    /** Keyed by the least size of each class: 0, or a power of two, whose class ends below the next. */
    public SortedMap<Long, Tally> bySize() {
        return bySize;
    }

    public long pairCount() {
        return pairCount;
    }

    /** The heaviest first. */
    public List<Pair> pairs() {
        return heaviest.stream().sorted(HEAVIEST_FIRST).toList();
    }
}
