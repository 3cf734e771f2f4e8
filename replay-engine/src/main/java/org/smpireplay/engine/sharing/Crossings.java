package org.smpireplay.engine.sharing;

import java.util.Arrays;

/**
 * The loads that the flows of one bottleneck put on each other resource, summed. A <em>crossing</em> is a place in
 * these arrays, and those in use come first.
 *
 * <p>Invariant: {@code table} is open addressing by resource, at most half full. A slot holds the resource plus one, and then
 * its crossing or -1. A resource keeps its slot when its last hop leaves, and the slot is then <em>vacant</em>.
 */
final class Crossings {
    private static final int VACANT = -1;

    private int[] resources = new int[8];
    private double[] loads = new double[8];
    private int[] hopCounts = new int[8];
    private int[] slots = new int[8];
    private int[] table = new int[64];
    private int size;
    private int slotsTaken;

    int size() {
        return size;
    }

    int resource(int crossing) {
        return resources[crossing];
    }

    /** Adds a change of the bottleneck's level to the resources' loads. */
    void passOn(Resources all, double change, double level) {
        all.passOn(resources, loads, 0, size, size, change, level);
    }

    void clear() {
        size = 0;
        rehash();
    }

    /** So many hops have come to the resource or left it, or none, and its load has changed by so much. */
    void change(int resource, int hops, double load) {
        int slot = slotOf(resource);
        int crossing = table[slot] == 0 || table[slot + 1] == VACANT ? open(resource, slot) : table[slot + 1];
        loads[crossing] += load;
        hopCounts[crossing] += hops;
        if (hopCounts[crossing] == 0) {
            close(crossing);
        }
    }

    private int open(int resource, int slot) {
        if (size == resources.length) {
            resources = Arrays.copyOf(resources, 2 * size);
            loads = Arrays.copyOf(loads, 2 * size);
            hopCounts = Arrays.copyOf(hopCounts, 2 * size);
            slots = Arrays.copyOf(slots, 2 * size);
        }
        int crossing = size++;
        resources[crossing] = resource;
        loads[crossing] = 0;
        hopCounts[crossing] = 0;
        if (table[slot] == 0 && 4 * ++slotsTaken > table.length) {
            rehash();
        } else {
            place(crossing, slot);
        }
        return crossing;
    }

    private void close(int crossing) {
        int slot = slots[crossing];
        int last = --size;
        resources[crossing] = resources[last];
        loads[crossing] = loads[last];
        hopCounts[crossing] = hopCounts[last];
        slots[crossing] = slots[last];
        table[slots[last] + 1] = crossing;
        table[slot + 1] = VACANT;
    }

    /** Drops the vacant slots, and leaves the table at most a quarter full. */
    private void rehash() {
        int length = Math.max(64, 16 * Integer.highestOneBit(size));
        if (length == table.length) {
            Arrays.fill(table, 0);
        } else {
            table = new int[length];
        }
        for (int crossing = 0; crossing < size; crossing++) {
            place(crossing, slotOf(resources[crossing]));
        }
        slotsTaken = size;
    }

    private void place(int crossing, int slot) {
        table[slot] = resources[crossing] + 1;
        table[slot + 1] = crossing;
        slots[crossing] = slot;
    }

    private int slotOf(int resource) {
        int mask = table.length - 2;
        int slot = (resource * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask) & mask;
        while (table[slot] != 0 && table[slot] != resource + 1) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }
}
