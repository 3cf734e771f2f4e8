package org.smpireplay.engine.sharing;

import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Timer;

/** Bytes on their way. As a timer it first marks the end of the latency, and then the arrival. */
public final class Flow extends Timer {
    final double weight;
    final double capLevel;
    final int linkCount;
    private final long[] hops;
    private final int firstWord;
    private final Runnable whenArrived;
    private final Sharing sharing;
    private boolean flowing;

    /** The integral of the level over time that the flow still needs, as of the solver's last look. */
    double work;

    /** Where the incremental solver has the flow: in this bottleneck, or else at its cap. */
    @Nullable
    Bottleneck bottleneck;
    /** When it will end: a reading of its bottleneck's clock, or else a time. */
    double finish;

    @Nullable
    Hop firstHop;

    Flow(Sharing sharing, Demand demand, double bytes, Runnable whenArrived, boolean flowing) {
        this.sharing = sharing;
        this.hops = demand.hops;
        this.firstWord = demand.firstHop;
        this.linkCount = demand.hopCount;
        this.weight = demand.weight;
        this.capLevel = demand.capLevel;
        this.work = bytes / demand.weight;
        this.whenArrived = whenArrived;
        this.flowing = flowing;
    }

    double level() {
        return bottleneck == null ? capLevel : bottleneck.level;
    }

    /** Whether its hops are listed one by one with their links, and not in crossings. */
    boolean isLoose() {
        return bottleneck == null || !bottleneck.bundled;
    }

    int link(int index) {
        return Demand.link(hops[firstWord + index]);
    }

    double load(int index) {
        return Demand.load(hops[firstWord + index], weight);
    }

    @Override
    protected void fire() {
        if (flowing) {
            arrive();
        } else {
            flowing = true;
            sharing.add(this);
        }
    }

    void arrive() {
        sharing.remove(this);
        whenArrived.run();
    }
}
