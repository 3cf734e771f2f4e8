package org.smpireplay.engine.collective;

import java.util.Map;
import java.util.TreeMap;
import org.smpireplay.engine.collective.algorithm.Defaults;
import org.smpireplay.engine.collective.algorithm.Team;
import org.smpireplay.platform.Placement;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.Recording;
import org.smpireplay.trace.Warnings;

/** Turns collective events into scripts. One replay, and so one thread, owns it. */
public final class Planner {
    private final Choice choice;
    private final Recording recording;
    private final Map<String, Long> used = new TreeMap<>();

    public Planner(Choice choice, Recording recording, Placement placement, Warnings warnings) {
        this.choice = choice;
        this.recording = recording;
    }

    /** Appends one rank's steps for an event of the COLLECTIVE family. */
    public void plan(Script script, Event event, int worldRank) {
        Team team = new Team(script, recording.communicator(event.communicator).group(), worldRank);
        Defaults.plan(team, event, recording.datatype(event.type).sizeBytes(), choice.doublesAllreduce());
    }

    /** How many calls ran each algorithm, under keys such as "allreduce: recursive-doubling", in key order. */
    public Map<String, Long> algorithmsUsed() {
        return used;
    }
}
