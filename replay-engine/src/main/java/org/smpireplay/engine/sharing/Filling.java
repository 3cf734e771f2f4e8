package org.smpireplay.engine.sharing;

import java.util.Arrays;

/**
 * Solves a {@link Component} from scratch, by progressive filling of its contended links.
 *
 * <p>A link's <em>full level</em> is that at which its rising members would fill it. That only grows as members freeze
 * elsewhere, so a stale one is a lower bound, and only the link with the least one has to be brought up to date.
 */
final class Filling {
    private final Claims claims;
    /** Of the frozen members, by bit; infinite for the others. */
    private final double[] levels = new double[Component.MOST_FLOWS];

    // The links that may yet fill, each with the members that were rising when its full level was found.
    private int[] links = {};
    private int[] counted = {};
    private double[] fullLevels = {};

    Filling(Claims claims) {
        this.claims = claims;
        Arrays.fill(levels, Double.POSITIVE_INFINITY);
    }

    /** Gives each flow its level and its end, and returns the earliest end. */
    double solve(Component component, double now) {
        if (component.contendedCount() > 0) {
            fill(component);
        }
        double earliest = Double.POSITIVE_INFINITY;
        for (int rest = component.members; rest != 0; rest &= rest - 1) {
            Flow flow = component.first(rest);
            flow.setLevel(Math.min(flow.capLevel, levels[bit(rest)]), now);
            levels[bit(rest)] = Double.POSITIVE_INFINITY;
            earliest = Math.min(earliest, flow.endTime);
        }
        return earliest;
    }

    /** Freezes members until no link can fill. */
    private void fill(Component component) {
        int count = listLinks(component);
        int rising = component.members;
        while (count > 0 && rising != 0) {
            int lowest = lowest(count);
            int users = counted[lowest];
            double level = fullLevels[lowest];
            int left = users & rising;
            if (left == users) {
                rising &= ~freeze(component, users, level);
                left &= rising;
            }
            if (left == 0) {
                count--;
                links[lowest] = links[count];
                counted[lowest] = counted[count];
                fullLevels[lowest] = fullLevels[count];
            } else {
                counted[lowest] = left;
                // Rounding could otherwise leave no room at all for flows of a tiny weight.
                fullLevels[lowest] = Math.max(level, fullLevel(component, links[lowest], left));
            }
        }
    }

    private int listLinks(Component component) {
        int count = component.contendedCount();
        if (count > links.length) {
            links = new int[2 * count];
            counted = new int[2 * count];
            fullLevels = new double[2 * count];
        }
        for (int i = 0; i < count; i++) {
            int link = component.contendedLink(i);
            links[i] = link;
            counted[i] = claims.members(link);
            fullLevels[i] = claims.capacity(link) / claims.load(link);
        }
        return count;
    }

    private int lowest(int count) {
        int lowest = 0;
        double least = fullLevels[0];
        for (int i = 1; i < count; i++) {
            if (fullLevels[i] < least) {
                least = fullLevels[i];
                lowest = i;
            }
        }
        return lowest;
    }

    /** Freezes the members whose caps are below the level, or else all of them at it. Returns those that froze. */
    private int freeze(Component component, int set, double level) {
        int capped = 0;
        for (int rest = level > component.lowestCap ? set : 0; rest != 0; rest &= rest - 1) {
            double cap = component.first(rest).capLevel;
            if (cap < level) {
                levels[bit(rest)] = cap;
                capped |= rest & -rest;
            }
        }
        for (int rest = capped == 0 ? set : 0; rest != 0; rest &= rest - 1) {
            levels[bit(rest)] = level;
        }
        return capped == 0 ? set : capped;
    }

    private double fullLevel(Component component, int link, int rising) {
        double room = claims.capacity(link);
        for (int rest = claims.members(link) & ~rising; rest != 0; rest &= rest - 1) {
            room -= component.first(rest).loadOn(link) * levels[bit(rest)];
        }
        return room / component.loadOn(link, rising);
    }

    private static int bit(int set) {
        return Integer.numberOfTrailingZeros(set);
    }
}
