package org.smpireplay.engine.collective.algorithm;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.smpireplay.platform.Placement;
import org.smpireplay.trace.group.Group;

/** A group's ranks by the host that they run on. The lowest rank on each host leads it. Takes O(P) to build. */
public final class Nodes {
    private final Group group;
    private final int[] nodeByRank;
    private final Group[] members;
    private final long[] sizes;
    private final Group leaders;

    public Nodes(Group group, Placement placement) {
        this.group = group;
        nodeByRank = new int[group.size()];
        Int2IntOpenHashMap nodeByHost = new Int2IntOpenHashMap();
        List<IntArrayList> worldRanks = new ArrayList<>();
        for (int rank = 0; rank < group.size(); rank++) {
            int host = placement.host(group.worldRank(rank));
            if (!nodeByHost.containsKey(host)) {
                nodeByHost.put(host, worldRanks.size());
                worldRanks.add(new IntArrayList(1));
            }
            nodeByRank[rank] = nodeByHost.get(host);
            worldRanks.get(nodeByRank[rank]).add(group.worldRank(rank));
        }
        boolean shared = worldRanks.size() > 1 && worldRanks.size() < group.size();
        members = new Group[shared ? worldRanks.size() : 0];
        sizes = new long[members.length];
        int[] firsts = new int[members.length];
        for (int node = 0; node < members.length; node++) {
            members[node] = Group.of(worldRanks.get(node).toIntArray());
            sizes[node] = members[node].size();
            firsts[node] = members[node].worldRank(0);
        }
        leaders = Group.of(firsts);
    }

    /** Whether there are two levels: several hosts, and several ranks on one of them. The rest is only valid if so. */
    boolean areShared() {
        return members.length > 0;
    }

    /** The ranks on this rank's host. Their rank 0 is the leader. */
    Team neighbours(Team team) {
        return team.within(members[nodeByRank[team.rank()]]);
    }

    /** The leaders, for one of them. */
    Team leaders(Team team) {
        return team.within(leaders);
    }

    /** A rank's host, which is also its leader's rank among the leaders. */
    int node(int rank) {
        return nodeByRank[rank];
    }

    int leaderOf(int rank) {
        return group.rankOf(leaders.worldRank(nodeByRank[rank]));
    }

    /** What each host holds when each rank brings the given bytes. */
    Blocks blocks(long bytesPerRank) {
        return Blocks.listed(sizes, bytesPerRank);
    }
}
