package org.smpireplay.engine.sharing;

import java.util.Arrays;

/**
 * The loads that the flows of one bottleneck put on each other resource, summed. A <em>crossing</em> is a place in
 * these arrays. It keeps its place when its last hop leaves, so that hops can refer to it, and is then <em>vacant</em>.
 *
 * <p>Invariant: {@code table} is open addressing by resource id, at most half full, and holds each place plus one.
 */
final class Crossings {
    /** Takes the load of vacant crossings, which is 0, so that going through them needs no test. */
    private final Resource sink = new Resource(-1, Double.POSITIVE_INFINITY);

    private Resource[] resources = new Resource[8];
    private double[] loads = new double[8];
    private int[] ids = new int[8];
    private int[] hopCounts = new int[8];
    private int[] alarms = new int[8];
    private int[] table = new int[16];
    private int size;
    private int vacant;

    int size() {
        return size;
    }

    int vacant() {
        return vacant;
    }

    Resource resource(int crossing) {
        return resources[crossing];
    }

    /**
     * Adds a change of the bottleneck's level to the resources' loads, and returns how many of them it has {@link
     * #alarmed}. Dense traffic spends most of its time in this loop, so it has no call and no branch that is hard to guess.
     */
    int passOn(double change, double level) {
        Resource[] resources = this.resources;
        double[] loads = this.loads;
        int[] alarms = this.alarms;
        int count = 0;
        for (int crossing = 0; crossing < size; crossing++) {
            Resource resource = resources[crossing];
            double load = resource.foreignLoad + loads[crossing] * change;
            resource.foreignLoad = load;
            if (level > resource.ceiling) {
                resource.ceiling = level;
            }
            if (load > resource.alarmLoad) {
                alarms[count++] = crossing;
            }
        }
        return count;
    }

    /** One of the resources whose load the last change took above their alarm. */
    Resource alarmed(int index) {
        return resources[alarms[index]];
    }

    /** Takes time for the crossings that there are, not for the most that there ever were. */
    void clear() {
        if (table.length <= 16 * size) {
            Arrays.fill(table, 0);
        } else {
            for (int crossing = size - 1; crossing >= 0; crossing--) {
                table[placeOf(ids[crossing])] = 0;
            }
        }
        size = 0;
        vacant = 0;
    }

    /** Adds the hop of so many flows. */
    void enter(Hop hop, int flows) {
        int place = placeOf(hop.resource.id);
        int crossing = table[place] == 0 ? open(hop.resource.id, place) : table[place] - 1;
        if (hopCounts[crossing]++ == 0) {
            resources[crossing] = hop.resource;
            vacant--;
        }
        loads[crossing] += hop.load * flows;
        hop.crossing = crossing;
    }

    void leave(Hop hop, int flows) {
        int crossing = hop.crossing;
        if (--hopCounts[crossing] == 0) {
            resources[crossing] = sink;
            loads[crossing] = 0;
            vacant++;
        } else {
            loads[crossing] -= hop.load * flows;
        }
    }

    /** A hop that is here has so many more flows. */
    void resize(Hop hop, int flows) {
        loads[hop.crossing] += hop.load * flows;
    }

    private int open(int id, int place) {
        if (size == ids.length) {
            grow();
            return open(id, placeOf(id));
        }
        ids[size] = id;
        loads[size] = 0;
        hopCounts[size] = 0;
        table[place] = size + 1;
        vacant++;
        return size++;
    }

    private void grow() {
        resources = Arrays.copyOf(resources, 2 * size);
        loads = Arrays.copyOf(loads, 2 * size);
        ids = Arrays.copyOf(ids, 2 * size);
        hopCounts = Arrays.copyOf(hopCounts, 2 * size);
        alarms = new int[2 * size];
        table = new int[4 * size];
        for (int crossing = 0; crossing < size; crossing++) {
            table[placeOf(ids[crossing])] = crossing + 1;
        }
    }

    private int placeOf(int id) {
        int mask = table.length - 1;
        int place = (id * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
        while (table[place] != 0 && ids[table[place] - 1] != id) {
            place = (place + 1) & mask;
        }
        return place;
    }
}
