package org.smpireplay.engine.sharing;

import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Timer;

/** Bytes on their way. As a timer it marks the end of the latency. */
final class Flow extends Timer {
    final double weight;
    final double capLevel;
    final int hopCount;
    final Runnable whenArrived;
    /** The integral of the level over time that the flow needs. A component turns it into an end. */
    double work;

    // Once a Component has been solved with it.
    double level;
    double endTime;
    /** The level that it would have if its component's trunk had no limit. */
    double branchLevel;

    double trunkLoad;

    /** For passing several flows as a chain. */
    @Nullable
    Flow next;

    private final long[] hops;
    private final int firstHop;
    private final Sharing sharing;

    Flow(Sharing sharing, Demand demand, double bytes, Runnable whenArrived) {
        this.sharing = sharing;
        this.hops = demand.hops;
        this.firstHop = demand.firstHop;
        this.hopCount = demand.hopCount;
        this.weight = demand.weight;
        this.capLevel = demand.capLevel;
        this.work = bytes / demand.weight;
        this.whenArrived = whenArrived;
    }

    int resource(int index) {
        return Demand.link(hops[firstHop + index]);
    }

    double load(int index) {
        return Demand.load(hops[firstHop + index], weight);
    }

    /** The load on one of its resources. */
    double loadOn(int resource) {
        int index = 0;
        while (resource(index) != resource) {
            index++;
        }
        return load(index);
    }

    double workLeft(double now) {
        return work + (endTime - now) * level;
    }

    void setLevel(double level, double now) {
        endTime = now + workLeft(now) / level;
        work = 0;
        this.level = level;
    }

    /** Equal for flows that use the same resources. */
    int hashOfResources() {
        long hash = 0;
        for (int i = 0; i < hopCount; i++) {
            hash = 0x9E3779B97F4A7C15L * (hash + resource(i) + 1);
        }
        return (int) (hash >>> Integer.SIZE);
    }

    @Override
    protected void fire() {
        sharing.add(this);
    }
}
