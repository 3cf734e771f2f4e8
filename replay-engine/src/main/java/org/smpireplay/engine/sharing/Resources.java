package org.smpireplay.engine.sharing;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The links, memories and the like, as the incremental solver sees them. A resource's <em>own</em> flows are those of its
 * {@link Bottleneck}; all others are <em>foreign</em>, and it lists their hops. The figures that every change of level
 * touches are in one array, which stays in the processor's cache where objects would not.
 *
 * <p>Invariant: the foreign load is the sum over the foreign flows, up to rounding, and the ceiling is at least each one's
 * level. A resource whose foreign load is above its alarm is in the queue of the unsound.
 */
final class Resources {
    /** Levels and loads closer than this share count as equal, so that ties cause no work. */
    static final double TOLERANCE = 1e-11;

    /** Running sums are redone after this many uses, so that rounding cannot build up. */
    private static final int USES_PER_RECOUNT = 256;

    // A resource's figures. Its alarm is infinite while it waits for repair.
    private static final int FOREIGN_LOAD = 0;
    private static final int CEILING = 1;
    private static final int ALARM = 2;
    private static final int CAPACITY = 3;
    private static final int FIGURES = 4;

    // Its whole numbers.
    private static final int FIRST_FOREIGN = 0;
    private static final int FOREIGN_COUNT = 1;
    private static final int USES = 2;
    private static final int COUNTS = 3;

    final RepairQueue unsound = new RepairQueue();

    private final Hops hops;
    private final IntToDoubleFunction capacities;
    private double[] figures = {};
    private int[] counts = {};
    private int[] alarmed = new int[256];
    private @Nullable Bottleneck[] bottlenecks = {};

    Resources(Hops hops, IntToDoubleFunction capacities) {
        this.hops = hops;
        this.capacities = capacities;
    }

    /** Call this before anything else about a resource. */
    void meet(int resource) {
        if (resource >= bottlenecks.length || capacity(resource) == 0) {
            make(resource);
        }
    }

    double capacity(int resource) {
        return figures[FIGURES * resource + CAPACITY];
    }

    double foreignLoad(int resource) {
        return figures[FIGURES * resource + FOREIGN_LOAD];
    }

    double ceiling(int resource) {
        return figures[FIGURES * resource + CEILING];
    }

    /** What it costs to go through the foreign flows. */
    int foreignCount(int resource) {
        return counts[COUNTS * resource + FOREIGN_COUNT];
    }

    @Nullable
    Bottleneck bottleneck(int resource) {
        return bottlenecks[resource];
    }

    void setBottleneck(int resource, @Nullable Bottleneck bottleneck) {
        bottlenecks[resource] = bottleneck;
    }

    /** The load that the resource's own flows add for each unit of their level. */
    double ownLoad(int resource) {
        Bottleneck own = bottlenecks[resource];
        return own == null ? 0 : own.ownLoad;
    }

    /** Any change matters to a resource that limits flows; otherwise only an overload does. */
    void setAlarm(int resource) {
        figures[FIGURES * resource + ALARM] =
                ownLoad(resource) > 0 ? Double.NEGATIVE_INFINITY : capacity(resource) * (1 + 2 * TOLERANCE);
    }

    /** Queues the resource if it may be unsound, after a change to flows at the given level. */
    void check(int resource, double level) {
        if (foreignLoad(resource) > figures[FIGURES * resource + ALARM]) {
            queue(resource, level);
        }
    }

    /** Changes the load of foreign flows that are at the given level. */
    void addForeign(int resource, double load, double level) {
        if (addForeign(figures, resource, load, level)) {
            queue(resource, level);
        }
    }

    /**
     * Adds a change of level, to the one given, to the resources in a range of places but one, by the loads in those
     * places. Dense traffic spends most of its time in this loop, so it has no call.
     */
    void passOn(int[] resources, double[] loads, int from, int to, int except, double change, double level) {
        if (to - from > alarmed.length) {
            alarmed = new int[2 * (to - from)];
        }
        double[] figures = this.figures;
        int[] alarmed = this.alarmed;
        int count = 0;
        for (int i = from; i < to; i++) {
            if (i != except && addForeign(figures, resources[i], loads[i] * change, level)) {
                alarmed[count++] = resources[i];
            }
        }
        for (int i = 0; i < count; i++) {
            queue(alarmed[i], level);
        }
    }

    /** Lists a hop as foreign, with its load at the given level. */
    void list(int hop, double level) {
        int resource = hops.resources[hop];
        int at = COUNTS * resource;
        int first = counts[at + FIRST_FOREIGN];
        hops.next[hop] = first;
        hops.previous[first] = hop;
        counts[at + FIRST_FOREIGN] = hop;
        counts[at + FOREIGN_COUNT]++;
        figures[FIGURES * resource + FOREIGN_LOAD] += hops.loads[hop] * level;
    }

    /** Takes a foreign hop off its list, and with it its load at the given level. */
    void unlist(int hop, double level) {
        int resource = hops.resources[hop];
        int at = COUNTS * resource;
        int next = hops.next[hop];
        if (hop == counts[at + FIRST_FOREIGN]) {
            counts[at + FIRST_FOREIGN] = next;
        } else {
            hops.next[hops.previous[hop]] = next;
            hops.previous[next] = hops.previous[hop];
        }
        if (--counts[at + FOREIGN_COUNT] == 0) {
            setForeign(resource, 0, 0);
        } else {
            figures[FIGURES * resource + FOREIGN_LOAD] -= hops.loads[hop] * level;
        }
    }

    /**
     * The level at which the resource is just full if its own flows have that level and no foreign flow has more;
     * infinite if there is none.
     */
    double fullLevel(int resource) {
        double ownLoad = ownLoad(resource);
        double level;
        if (ownLoad > 0) {
            level = (capacity(resource) - foreignLoad(resource)) / ownLoad;
            if (level >= ceiling(resource) && level > 0 && ++counts[COUNTS * resource + USES] % USES_PER_RECOUNT != 0) {
                return level;
            }
        } else if (limitsNothing(resource, ownLoad)) {
            return Double.POSITIVE_INFINITY;
        } else {
            level = guessLevel(resource);
            ownLoad = 0;
        }
        return solve(resource, level, ownLoad);
    }

    /** Lists the foreign hops whose level is above the given one, and lowers the ceiling to what the rest need. */
    void collectAbove(int resource, double level, List<Integer> above) {
        double limit = level * (1 + TOLERANCE);
        double top = 0;
        for (int hop = counts[COUNTS * resource + FIRST_FOREIGN]; hop != Hops.NONE; hop = hops.next[hop]) {
            double theirs = hops.bundles[hop].level();
            if (theirs > limit) {
                above.add(hop);
            } else if (theirs > top) {
                top = theirs;
            }
        }
        figures[FIGURES * resource + CEILING] = top;
    }

    /**
     * Finds the full level by Newton's method, and makes the running figures exact. A step takes the flows above the
     * level as rising together and the rest as fixed, and is exact if its result divides them in the same way. The load
     * is a concave function of the level, so the first step lands at or below the answer, and the others climb to it.
     */
    private double solve(int resource, double guess, double ownLoad) {
        double level = guess;
        boolean climbing = false;
        for (int step = 0; ; step++) {
            double fixed = 0;
            double above = 0;
            double rising = ownLoad;
            double highestFixed = 0;
            double lowestRising = Double.POSITIVE_INFINITY;
            double top = 0;
            for (int hop = counts[COUNTS * resource + FIRST_FOREIGN]; hop != Hops.NONE; hop = hops.next[hop]) {
                double theirs = hops.bundles[hop].level();
                double load = hops.loads[hop];
                if (theirs > level) {
                    rising += load;
                    above += load * theirs;
                    lowestRising = theirs < lowestRising ? theirs : lowestRising;
                    top = theirs > top ? theirs : top;
                } else {
                    fixed += load * theirs;
                    highestFixed = theirs > highestFixed ? theirs : highestFixed;
                }
            }
            setForeign(resource, fixed + above, top > 0 ? top : highestFixed);
            if (limitsNothing(resource, ownLoad)) {
                return Double.POSITIVE_INFINITY;
            }
            if (rising == 0 && !climbing) {
                // The guess came from a ceiling that was out of date.
                climbing = step > 0;
                level = climbing ? 0 : guessLevel(resource);
                continue;
            }
            level = (capacity(resource) - fixed) / rising;
            boolean tooLow = level > lowestRising * (1 + TOLERANCE) && level < ceiling(resource);
            if (!tooLow && (climbing || level >= highestFixed)) {
                return level;
            }
            climbing = true;
        }
    }

    /** For an overloaded resource with no flows of its own. It is right if all its flows have one level. */
    private double guessLevel(int resource) {
        return ceiling(resource) * (capacity(resource) / foreignLoad(resource));
    }

    private boolean limitsNothing(int resource, double ownLoad) {
        return ownLoad <= 0 && foreignLoad(resource) <= capacity(resource) * (1 + TOLERANCE);
    }

    private void setForeign(int resource, double load, double ceiling) {
        figures[FIGURES * resource + FOREIGN_LOAD] = load;
        figures[FIGURES * resource + CEILING] = ceiling;
    }

    /** Says whether the load is then above the alarm. */
    private static boolean addForeign(double[] figures, int resource, double load, double level) {
        int at = FIGURES * resource;
        double alarm = figures[at + ALARM];
        double sum = figures[at + FOREIGN_LOAD] + load;
        figures[at + FOREIGN_LOAD] = sum;
        if (level > figures[at + CEILING]) {
            figures[at + CEILING] = level;
        }
        return sum > alarm;
    }

    private void queue(int resource, double level) {
        figures[FIGURES * resource + ALARM] = Double.POSITIVE_INFINITY;
        Bottleneck own = bottlenecks[resource];
        boolean limits = own != null && !own.isEmpty();
        unsound.add(resource, own != null && limits ? own.level : level, limits);
    }

    private void make(int resource) {
        if (resource >= bottlenecks.length) {
            bottlenecks = Arrays.copyOf(bottlenecks, 2 * resource + 256);
            figures = Arrays.copyOf(figures, FIGURES * bottlenecks.length);
            counts = Arrays.copyOf(counts, COUNTS * bottlenecks.length);
        }
        figures[FIGURES * resource + CAPACITY] = capacities.applyAsDouble(resource);
        setAlarm(resource);
    }
}
