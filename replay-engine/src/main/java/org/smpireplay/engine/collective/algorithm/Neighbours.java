package org.smpireplay.engine.collective.algorithm;

import org.smpireplay.trace.Event;
import org.smpireplay.trace.group.Topology;

/** The neighbour collectives, which have one algorithm: receives from all sources, then all sends, at once. */
public final class Neighbours {
    private Neighbours() {}

    public static void plan(Call call, Topology topology) {
        Team team = call.team();
        for (int source : topology.sources(team.rank())) {
            if (source != Event.PROC_NULL) {
                team.startReceive(source);
            }
        }
        Blocks listed = call.listed();
        int[] destinations = topology.destinations(team.rank());
        for (int index = 0; index < destinations.length; index++) {
            if (destinations[index] != Event.PROC_NULL) {
                team.startSend(destinations[index], listed == null ? call.bytes() : listed.bytes(index));
            }
        }
        team.waitAll();
    }
}
