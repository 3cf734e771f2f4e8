package org.smpireplay.engine.sharing;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Timer;

/**
 * A shared link as the incremental solver sees it. Its <em>own</em> flows are those of its {@link Bottleneck}; all
 * others are <em>foreign</em>. It lists the hops of all {@linkplain Flow#isLoose loose} flows, and the crossings from
 * other bottlenecks that are bundled.
 *
 * <p>Invariant: {@code foreignLoad} is the sum over the foreign flows, up to rounding, and {@code ceiling} is at least
 * each one's level. It is a timer only so that it can wait in the solver's heap.
 */
final class Link extends Timer {
    /** Levels and loads closer than this share count as equal, so that ties cause no work. */
    static final double TOLERANCE = 1e-11;

    /** Running sums are redone after this many uses, so that rounding cannot build up. */
    private static final int USES_PER_RECOUNT = 256;

    int id;
    double capacity;

    @Nullable
    Bottleneck bottleneck;

    double foreignLoad;
    double ceiling;
    /** A foreign load above this needs the solver's attention. It is infinite while the link waits for that. */
    double alarmLoad;

    @Nullable
    Link nextSpare;

    private @Nullable Hop firstLoose;
    private @Nullable Crossing firstCrossing;
    private int looseCount;
    private int crossingCount;
    private int uses;

    /** Makes this a link that no flow uses. */
    void reset(int id, double capacity) {
        this.id = id;
        this.capacity = capacity;
        foreignLoad = 0;
        ceiling = 0;
        uses = 0;
        setAlarm();
    }

    /** Any change matters to a link that limits flows; otherwise only an overload does. */
    void setAlarm() {
        alarmLoad = ownLoad() > 0 ? Double.NEGATIVE_INFINITY : capacity * (1 + 2 * TOLERANCE);
    }

    /** Whether no flow uses the link, and it does not wait for the solver. */
    boolean isIdle() {
        return firstLoose == null && crossingCount == 0 && bottleneck == null && alarmLoad < Double.POSITIVE_INFINITY;
    }

    /** The load that the link's own flows add for each unit of their level. */
    double ownLoad() {
        return bottleneck == null ? 0 : bottleneck.ownLoad;
    }

    int crossingCount() {
        return crossingCount;
    }

    /** What it costs to go through the foreign flows. */
    int listedCount() {
        return looseCount + crossingCount;
    }

    @Nullable
    Crossing crossingFrom(Bottleneck other) {
        for (Crossing crossing = firstCrossing; crossing != null; crossing = crossing.next) {
            if (crossing.bottleneck == other) {
                return crossing;
            }
        }
        return null;
    }

    void addLoose(Hop hop) {
        firstLoose = hop.pushOnto(firstLoose);
        looseCount++;
    }

    void removeLoose(Hop hop) {
        firstLoose = hop.removeFrom(firstLoose);
        looseCount--;
    }

    void add(Crossing crossing) {
        crossing.previous = null;
        crossing.next = firstCrossing;
        if (firstCrossing != null) {
            firstCrossing.previous = crossing;
        }
        firstCrossing = crossing;
        crossingCount++;
    }

    void remove(Crossing crossing) {
        if (crossing.next != null) {
            crossing.next.previous = crossing.previous;
        }
        if (crossing.previous == null) {
            firstCrossing = crossing.next;
        } else {
            crossing.previous.next = crossing.next;
        }
        crossingCount--;
    }

    /**
     * The level at which the link is just full if its own flows have that level and no foreign flow has more; infinite
     * if there is none. The load is a concave, piecewise linear function of the level, so Newton's method from below
     * gets there exactly, mostly in one step.
     */
    double fullLevel() {
        double ownLoad = ownLoad();
        if (limitsNothing(ownLoad)) {
            return Double.POSITIVE_INFINITY;
        }
        double level = ownLoad > 0 ? (capacity - foreignLoad) / ownLoad : 0;
        if (level >= ceiling && level > 0 && ++uses % USES_PER_RECOUNT != 0) {
            return level;
        }
        for (level = Math.max(0, level); ; ) {
            double next = newtonStep(level, ownLoad);
            if (next >= ceiling || next <= level * (1 + TOLERANCE)) {
                return next;
            }
            level = next;
        }
    }

    /** Takes the flows above the level as rising together and the rest as fixed. Also makes the running figures exact. */
    private double newtonStep(double level, double ownLoad) {
        double fixed = 0;
        double above = 0;
        double rising = ownLoad;
        double top = 0;
        for (Crossing crossing = firstCrossing; crossing != null; crossing = crossing.next) {
            double theirs = crossing.bottleneck.level;
            if (theirs > level) {
                rising += crossing.load;
                above += crossing.load * theirs;
            } else {
                fixed += crossing.load * theirs;
            }
            top = theirs > top ? theirs : top;
        }
        for (Hop hop = firstLoose; hop != null; hop = hop.next) {
            if (isOwn(hop.flow)) {
                continue;
            }
            double theirs = hop.flow.level();
            if (theirs > level) {
                rising += hop.load;
                above += hop.load * theirs;
            } else {
                fixed += hop.load * theirs;
            }
            top = theirs > top ? theirs : top;
        }
        foreignLoad = fixed + above;
        ceiling = top;
        return limitsNothing(ownLoad) ? Double.POSITIVE_INFINITY : (capacity - fixed) / rising;
    }

    private boolean isOwn(Flow flow) {
        return flow.bottleneck == bottleneck && bottleneck != null;
    }

    private boolean limitsNothing(double ownLoad) {
        return ownLoad == 0 && foreignLoad <= capacity * (1 + TOLERANCE);
    }

    /** Lists the foreign flows whose level is above the given one, and lowers the ceiling to what the rest need. */
    void collectAbove(double level, List<Flow> flows) {
        double limit = level * (1 + TOLERANCE);
        double top = 0;
        for (Crossing crossing = firstCrossing; crossing != null; crossing = crossing.next) {
            double theirs = crossing.bottleneck.level;
            if (theirs > limit) {
                for (Hop hop = crossing.firstHop; hop != null; hop = hop.next) {
                    flows.add(hop.flow);
                }
            } else if (theirs > top) {
                top = theirs;
            }
        }
        for (Hop hop = firstLoose; hop != null; hop = hop.next) {
            if (isOwn(hop.flow)) {
                continue;
            }
            double theirs = hop.flow.level();
            if (theirs > limit) {
                flows.add(hop.flow);
            } else if (theirs > top) {
                top = theirs;
            }
        }
        ceiling = top;
    }

    @Override
    protected void fire() {
        throw new IllegalStateException("a link is never on the clock");
    }
}
