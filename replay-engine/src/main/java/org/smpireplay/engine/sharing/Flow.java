package org.smpireplay.engine.sharing;

import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Timer;

/** Bytes on their way. As a timer it first marks the end of the latency, and then the arrival. */
public final class Flow extends Timer {
    final Demand demand;
    final double capLevel;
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
        this.demand = demand;
        this.capLevel = demand.capLevel;
        this.work = bytes / demand.weight;
        this.whenArrived = whenArrived;
        this.flowing = flowing;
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
