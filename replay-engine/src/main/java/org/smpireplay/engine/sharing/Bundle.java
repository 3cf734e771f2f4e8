package org.smpireplay.engine.sharing;

import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Heap;
import org.smpireplay.engine.kernel.Timer;

/**
 * The flows that make the same demand, such as the thousand between two full nodes. They always have one level, so the
 * solver treats them as one flow with a multiplicity. Each has a <em>mark</em>, and the gaps between the marks are the
 * work between the flows' ends, which no change of level alters. So only the first flow's end is kept up to date.
 *
 * <p>As a timer it marks that end: on its bottleneck's clock, or on the kernel's while it is at its cap.
 */
final class Bundle extends Timer {
    // Its places in the Hops. Those from endHop up to hopLimit are spare.
    int firstHop;
    int endHop;
    private int hopLimit;

    double weight;
    double capLevel;
    /** The number of flows. A bundle with none is spare. */
    int size;

    /** Where the solver has the bundle: in this bottleneck, or else at its cap. */
    @Nullable
    Bottleneck bottleneck;
    /** The hop on that bottleneck's resource, or else none. */
    int ownHop = Hops.NONE;
    /** When the first flow will end: a reading of the bottleneck's clock, or else a time. */
    double finish;
    /** Whether the solver has this on its list of timers to set. */
    boolean stale;

    // Its place in the Bundles table.
    int hash;

    @Nullable
    Bundle next;

    private final IncrementalSharing sharing;
    private @Nullable Runnable firstArrival;
    private double firstMark;
    private @Nullable Heap<Runnable> laterArrivals;

    Bundle(IncrementalSharing sharing) {
        this.sharing = sharing;
    }

    double level() {
        return bottleneck == null ? capLevel : bottleneck.level;
    }

    int hopCount() {
        return endHop - firstHop;
    }

    /** Makes a spare bundle that of the one flow. */
    void open(Flow flow, Hops hops) {
        if (hopLimit - firstHop < flow.hopCount) {
            firstHop = hops.allocate(this, flow.hopCount);
            hopLimit = firstHop + flow.hopCount;
        }
        endHop = firstHop + flow.hopCount;
        flow.copyHops(hops.words, firstHop);
        weight = flow.weight;
        capLevel = flow.capLevel;
        size = 1;
        firstArrival = flow.whenArrived;
        firstMark = flow.work;
    }

    boolean hasDemandOf(Flow flow, Hops hops) {
        return flow.weight == weight && flow.capLevel == capLevel && flow.hasHops(hops.words, firstHop, endHop);
    }

    /** The work that the first flow still needs. */
    double workLeft(double now) {
        return bottleneck == null ? (finish - now) * capLevel : finish - bottleneck.reading(now);
    }

    void setWorkLeft(double work, double now) {
        finish = bottleneck == null ? now + work / capLevel : bottleneck.reading(now) + work;
    }

    /** Takes in another flow, and says whether it will be the first to end. */
    @SuppressWarnings("NullAway") // a bundle in use has a first flow
    boolean join(Flow flow, double now) {
        if (laterArrivals == null) {
            laterArrivals = new Heap<>();
        }
        size++;
        double mark = firstMark - workLeft(now) + flow.work;
        if (mark >= firstMark) {
            laterArrivals.add(flow.whenArrived, mark);
            return false;
        }
        laterArrivals.add(firstArrival, firstMark);
        firstArrival = flow.whenArrived;
        firstMark = mark;
        setWorkLeft(flow.work, now);
        return true;
    }

    /** Lets the first flow go, and returns what is to hear of its arrival. */
    @SuppressWarnings("NullAway") // a bundle in use has a first flow, and the heap has all the others
    Runnable removeFirst() {
        Runnable arrival = firstArrival;
        if (--size == 0) {
            firstArrival = null;
        } else {
            double gap = laterArrivals.firstKey() - firstMark;
            firstMark = laterArrivals.firstKey();
            firstArrival = laterArrivals.removeFirst();
            finish += bottleneck == null ? gap / capLevel : gap;
        }
        return arrival;
    }

    @Override
    protected void fire() {
        sharing.endFlowsAtCap(this);
    }
}
