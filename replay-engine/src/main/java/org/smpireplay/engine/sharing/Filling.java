package org.smpireplay.engine.sharing;

/**
 * Solves a {@link Component} from scratch, by progressive filling of its contended links.
 *
 * <p>A link's <em>full level</em> is that at which its rising members would fill it. That only grows as members freeze
 * elsewhere, so a stale one is a lower bound, and only the link with the least one has to be brought up to date.
 */
final class Filling {
    private final Claims claims;
    /** Of the frozen members, by bit. */
    private final double[] levels = new double[Component.MOST_FLOWS];

    // The links that may yet fill, each with the members that were rising when its full level was found.
    private int[] links = {};
    private int[] counted = {};
    private double[] fullLevels = {};

    Filling(Claims claims) {
        this.claims = claims;
    }

    /** Gives each flow its level and its end, and returns the earliest end. */
    double solve(Component component, double now) {
        int atCap = component.contendedCount() == 0 ? component.members : fill(component);
        double earliest = Double.POSITIVE_INFINITY;
        for (int rest = component.members; rest != 0; rest &= rest - 1) {
            Flow flow = component.first(rest);
            flow.setLevel((atCap & rest & -rest) != 0 ? flow.capLevel : levels[bit(rest)], now);
            earliest = flow.endTime < earliest ? flow.endTime : earliest;
        }
        return earliest;
    }

    /** Freezes members until no link can fill, and returns the others. */
    private int fill(Component component) {
        int count = listLinks(component);
        int rising = component.members;
        while (count > 0 && rising != 0) {
            int lowest = lowest(count);
            int users = counted[lowest];
            double level = fullLevels[lowest];
            int left = users & rising;
            if (left == users) {
                int capped = freeze(component, users, level);
                rising &= ~(capped == 0 ? users : capped);
                left &= rising;
            }
            if (left == 0) {
                count--;
                links[lowest] = links[count];
                counted[lowest] = counted[count];
                fullLevels[lowest] = fullLevels[count];
            } else {
                counted[lowest] = left;
                fullLevels[lowest] = fullLevel(component, links[lowest], left);
            }
        }
        return rising;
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

    /** Gives the members that level or else their caps, and returns those whose caps are lower. */
    private int freeze(Component component, int set, double level) {
        int capped = 0;
        for (int rest = set; rest != 0; rest &= rest - 1) {
            double cap = component.first(rest).capLevel;
            levels[bit(rest)] = cap < level ? cap : level;
            capped |= cap < level ? rest & -rest : 0;
        }
        return capped;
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
