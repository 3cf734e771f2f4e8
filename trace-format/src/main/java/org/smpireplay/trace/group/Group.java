package org.smpireplay.trace.group;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An ordered set of world ranks, compared by value. Evenly spaced members, as in the world or a grid's row or column,
 * take constant memory. Both translations take constant time.
 */
public final class Group {
    /** The rank of a process that is not a member. */
    public static final int UNDEFINED = -1;

    private final int size;
    private final int first;
    private final int stride;
    // Both are null exactly when the members are evenly spaced.
    private final int @Nullable [] worldRanks;
    private final @Nullable Int2IntOpenHashMap rankByWorldRank;
    private final int hash;

    private Group(int first, int size, int stride) {
        this.size = size;
        this.first = size == 0 ? 0 : first;
        this.stride = size <= 1 ? 1 : stride;
        this.worldRanks = null;
        this.rankByWorldRank = null;
        this.hash = (this.first * 1_000_003 + size) * 8191 + this.stride;
    }

    private Group(int[] worldRanks) {
        this.size = worldRanks.length;
        this.first = 0;
        this.stride = 0;
        this.worldRanks = worldRanks;
        this.rankByWorldRank = new Int2IntOpenHashMap(size);
        for (int rank = 0; rank < size; rank++) {
            rankByWorldRank.put(worldRanks[rank], rank);
        }
        this.hash = Arrays.hashCode(worldRanks);
    }

    /** The world ranks from 0 up to {@code size}. */
    public static Group range(int size) {
        return new Group(0, size, 1);
    }

    /** Evenly spaced world ranks. The stride is not 0, and may be negative. */
    public static Group strided(int first, int size, int stride) {
        return new Group(first, size, stride);
    }

    /** A reader that takes the ranks from a file checks {@link #hasRepeats} afterwards. */
    public static Group of(int... worldRanks) {
        int stride = worldRanks.length > 1 ? worldRanks[1] - worldRanks[0] : 1;
        for (int rank = 1; rank < worldRanks.length; rank++) {
            if (stride == 0 || worldRanks[rank] - worldRanks[rank - 1] != stride) {
                return new Group(worldRanks.clone());
            }
        }
        return new Group(worldRanks.length == 0 ? 0 : worldRanks[0], worldRanks.length, stride);
    }

    public int size() {
        return size;
    }

    public boolean hasRepeats() {
        return rankByWorldRank != null && rankByWorldRank.size() < size;
    }

    public int worldRank(int rank) {
        return worldRanks == null ? first + rank * stride : worldRanks[rank];
    }

    /** A process's rank in this group, or {@link #UNDEFINED}. */
    public int rankOf(int worldRank) {
        if (rankByWorldRank != null) {
            return rankByWorldRank.getOrDefault(worldRank, UNDEFINED);
        }
        int distance = worldRank - first;
        int rank = stride == 1 ? distance : distance / stride;
        return rank >= 0 && rank < size && rank * stride == distance ? rank : UNDEFINED;
    }

    public boolean contains(int worldRank) {
        return rankOf(worldRank) != UNDEFINED;
    }

    public int[] toArray() {
        int[] all = new int[size];
        for (int rank = 0; rank < size; rank++) {
            all[rank] = worldRank(rank);
        }
        return all;
    }

    /** The members at the given ranks of this group, in the given order. */
    public Group include(Group ranks) {
        if (worldRanks == null && ranks.worldRanks == null) {
            return new Group(worldRank(ranks.first), ranks.size, stride * ranks.stride);
        }
        int[] chosen = ranks.toArray();
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = worldRank(chosen[i]);
        }
        return of(chosen);
    }

    /** All members but those at the given ranks of this group. */
    public Group exclude(Group ranks) {
        return difference(include(ranks));
    }

    /** These members, then the other's that are new. */
    public Group union(Group other) {
        IntArrayList all = IntArrayList.wrap(toArray());
        all.addElements(size, other.difference(this).toArray());
        return of(all.toIntArray());
    }

    public Group intersection(Group other) {
        return filter(other, true);
    }

    public Group difference(Group other) {
        return filter(other, false);
    }

    private Group filter(Group other, boolean inOther) {
        IntArrayList kept = new IntArrayList();
        for (int rank = 0; rank < size; rank++) {
            if (other.contains(worldRank(rank)) == inOther) {
                kept.add(worldRank(rank));
            }
        }
        return of(kept.toIntArray());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Group that
                && size == that.size
                && first == that.first
                && stride == that.stride
                && Arrays.equals(worldRanks, that.worldRanks);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** As a trace lists ranks, such as {@code 0-6:2,9}; a dash if there are none. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int from = 0; from < size; ) {
            int step = from + 1 < size ? worldRank(from + 1) - worldRank(from) : 0;
            int to = worldRanks == null ? size - 1 : from;
            while (to + 1 < size && worldRank(to + 1) - worldRank(to) == step) {
                to++;
            }
            text.append(from == 0 ? "" : ",").append(worldRank(from));
            boolean isRange = to - from >= 2 && step != 0;
            if (isRange) {
                text.append('-').append(worldRank(to)).append(Math.abs(step) == 1 ? "" : ":" + Math.abs(step));
            }
            from = isRange ? to + 1 : from + 1;
        }
        return size == 0 ? "-" : text.toString();
    }
}
