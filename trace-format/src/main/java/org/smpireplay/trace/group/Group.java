package org.smpireplay.trace.group;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.stream.IntStream;

/** An ordered set of world ranks. */
public final class Group {
    /** The rank of a process that is not a member. */
    public static final int UNDEFINED = -1;

    private final int[] worldRanks;
    private final Int2IntOpenHashMap rankByWorldRank = new Int2IntOpenHashMap();

    private Group(int[] worldRanks) {
        this.worldRanks = worldRanks;
        for (int rank = 0; rank < worldRanks.length; rank++) {
            if (worldRanks[rank] != rank) {
                rankByWorldRank.put(worldRanks[rank], rank);
            }
        }
    }

    /** The world ranks from 0 up to {@code size}. */
    public static Group range(int size) {
        return new Group(IntStream.range(0, size).toArray());
    }

    public static Group of(int... worldRanks) {
        return new Group(worldRanks.clone());
    }

    public int size() {
        return worldRanks.length;
    }

    public int worldRank(int rank) {
        return worldRanks[rank];
    }

    /** A process's rank in this group, or {@link #UNDEFINED}. Takes constant time. */
    public int rankOf(int worldRank) {
        return worldRank < worldRanks.length && worldRanks[worldRank] == worldRank
                ? worldRank
                : rankByWorldRank.getOrDefault(worldRank, UNDEFINED);
    }
}
