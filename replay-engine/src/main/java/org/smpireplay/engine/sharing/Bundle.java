package org.smpireplay.engine.sharing;

import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Heap;
import org.smpireplay.engine.kernel.Timer;

/**
 * The flows that use the same resources and have the same cap level, such as the thousands between two full nodes, in both
 * directions if acknowledgements load the way back. They always have one level, so the solver treats them as one flow. Each
 * has a <em>mark</em>, and the gaps between the marks are the work between the flows' ends, which no change of level
 * alters. So only the first flow's end is kept up to date.
 *
 * <p>As a timer it marks that end: on its bottleneck's clock, or on the kernel's while it is at its cap.
 */
final class Bundle extends Timer {
    // Its places in the Hops. Those from endHop up to hopLimit are spare.
    int firstHop;
    int endHop;
    private int hopLimit;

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
    private @Nullable Flow first;
    private double firstMark;
    private @Nullable Heap<Flow> later;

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
            // Its old places are lost, so it at least doubles.
            int room = Math.max(flow.hopCount, 2 * (hopLimit - firstHop));
            firstHop = hops.allocate(this, room);
            hopLimit = firstHop + room;
        }
        endHop = firstHop + flow.hopCount;
        for (int i = 0; i < flow.hopCount; i++) {
            hops.resources[firstHop + i] = flow.resource(i);
            hops.loads[firstHop + i] = flow.load(i);
        }
        capLevel = flow.capLevel;
        size = 1;
        first = flow;
        firstMark = flow.work;
    }

    boolean suits(Flow flow, Hops hops) {
        boolean same = flow.capLevel == capLevel && flow.hopCount == hopCount();
        for (int i = 0; same && i < flow.hopCount; i++) {
            same = hops.resources[firstHop + i] == flow.resource(i);
        }
        return same;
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
        if (later == null) {
            later = new Heap<>();
        }
        size++;
        double mark = firstMark - workLeft(now) + flow.work;
        if (mark >= firstMark) {
            later.add(flow, mark);
            return false;
        }
        later.add(first, firstMark);
        first = flow;
        firstMark = mark;
        setWorkLeft(flow.work, now);
        return true;
    }

    /** Lets the first flow go. */
    @SuppressWarnings("NullAway") // a bundle in use has a first flow, and the heap has all the others
    Flow removeFirst() {
        Flow flow = first;
        if (--size == 0) {
            first = null;
        } else {
            double gap = later.firstKey() - firstMark;
            firstMark = later.firstKey();
            first = later.removeFirst();
            finish += bottleneck == null ? gap / capLevel : gap;
        }
        return flow;
    }

    @Override
    protected void fire() {
        sharing.endFlowsAtCap(this);
    }
}
