package org.smpireplay.engine.sharing;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Timer;
import org.smpireplay.engine.kernel.TimerHeap;

/**
 * The bundles that one resource freezes. They have one level, so they run on one virtual clock, the integral of that
 * level over time, and each flow ends at a fixed reading of it. A new level therefore moves one timer, however many
 * flows there are.
 *
 * <p>Most bottlenecks hold a few bundles for a moment. One that lasts sums its members' hops into {@link Crossings},
 * which makes a new level cheaper, and joining and leaving dearer.
 *
 * <p>Invariant: each of a member's hops counts in {@code ownLoad} if it is on this resource, and else in the crossings,
 * if there are any. No member's cap is below {@code lowestCap}.
 */
final class Bottleneck extends Timer {
    /** Summing a hop costs about as much as passing this many levels on through it. */
    private static final int LEVELS_PER_SUMMING = 4;

    int resource;
    double level;
    double ownLoad;
    double lowestCap = Double.POSITIVE_INFINITY;
    /** Whether the solver has this on its list of timers to set. */
    boolean stale;
    /** Above 0 while {@link EndTimers} defers the timer, which it may do up to this level. */
    double deferredUpToLevel;

    @Nullable
    Crossings crossings;

    @Nullable
    Bottleneck nextSpare;

    private final IncrementalSharing sharing;
    private final Hops hops;
    private final TimerHeap<Bundle> members = new TimerHeap<>();
    private @Nullable Crossings spareCrossings;
    private int hopCount;
    /** The steps that summing would have saved so far. */
    private long wastedSteps;

    private double clock;
    private double since;

    Bottleneck(IncrementalSharing sharing, Hops hops) {
        this.sharing = sharing;
        this.hops = hops;
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    int size() {
        return members.size();
    }

    /** The one at 0 has the next flow to end. */
    Bundle member(int index) {
        return members.at(index);
    }

    double reading(double now) {
        return clock + level * (now - since);
    }

    /** When the next flow will end. */
    double firstEnd() {
        return since + (members.firstKey() - clock) / level;
    }

    void setLevel(double level, double now) {
        clock = isEmpty() ? 0 : reading(now);
        since = now;
        this.level = level;
        if (crossings == null) {
            wastedSteps += hopCount;
            if (wastedSteps > LEVELS_PER_SUMMING * (hopCount + 16L)) {
                sumHops();
            }
        }
    }

    /** Takes in a bundle by its hop on this resource. Its end must be set next. */
    void admit(Bundle bundle, int ownHop) {
        bundle.bottleneck = this;
        bundle.ownHop = ownHop;
        hopCount += bundle.hopCount();
        count(bundle, 1);
        if (bundle.capLevel < lowestCap) {
            lowestCap = bundle.capLevel;
        }
    }

    /** Notes a member's new end. */
    void reorder(Bundle bundle) {
        members.put(bundle, bundle.finish);
    }

    void dismiss(Bundle bundle) {
        members.remove(bundle);
        hopCount -= bundle.hopCount();
        if (isEmpty()) {
            ownLoad = 0;
            lowestCap = Double.POSITIVE_INFINITY;
            crossings = null;
            wastedSteps = 0;
        } else {
            count(bundle, -1);
        }
        bundle.bottleneck = null;
        bundle.ownHop = Hops.NONE;
    }

    /** Lists the own hops of the members whose caps are below the level, and makes {@code lowestCap} exact for the rest. */
    void collectCappedBelow(double level, List<Integer> capped) {
        lowestCap = Double.POSITIVE_INFINITY;
        for (int i = 0; i < size(); i++) {
            Bundle bundle = member(i);
            if (bundle.capLevel < level) {
                capped.add(bundle.ownHop);
            } else if (bundle.capLevel < lowestCap) {
                lowestCap = bundle.capLevel;
            }
        }
    }

    @Override
    protected void fire() {
        sharing.endFlowsOf(this);
    }

    /** Counts a bundle in (1) or out (-1). */
    private void count(Bundle bundle, int sign) {
        ownLoad += sign * hops.loads[bundle.ownHop];
        if (crossings != null) {
            cross(crossings, bundle, sign);
        }
    }

    private void cross(Crossings sums, Bundle bundle, int sign) {
        for (int hop = bundle.firstHop; hop < bundle.endHop; hop++) {
            if (hop != bundle.ownHop) {
                sums.change(hops.resources[hop], sign, sign * hops.loads[hop]);
            }
        }
    }

    private void sumHops() {
        Crossings sums = spareCrossings == null ? new Crossings() : spareCrossings;
        crossings = spareCrossings = sums;
        sums.clear();
        for (int i = 0; i < size(); i++) {
            cross(sums, member(i), 1);
        }
    }
}
