package org.smpireplay.engine.sharing;

/**
 * Solves a {@link Component} by progressive filling of its contended links. Only the members that such links connect to a
 * disturbed one are solved again. A {@link Trunk} would connect them all, so it is left out until the end.
 *
 * <p>A link's <em>full level</em> is that at which its rising members would fill it. That only grows as members freeze
 * elsewhere, so a stale one is a lower bound, and only the link with the least one has to be brought up to date.
 */
final class Filling {
    private final Claims claims;

    // The links that may yet fill, each with the members that were rising when its full level was found.
    private int[] links = {};
    private int[] counted = {};
    private double[] fullLevels = {};

    Filling(Claims claims) {
        this.claims = claims;
    }

    /** Gives each flow its level and its end, and returns the earliest end. */
    double solve(Component component, double now) {
        Trunk trunk = component.seekTrunk();
        int changed = component.fresh | (component.disturbed == 0 ? 0 : fillBranches(component));
        component.fresh = component.disturbed = 0;
        double trunkLevel = Double.POSITIVE_INFINITY;
        if (trunk != null && trunk.mayMatter()) {
            trunkLevel = trunk.level();
            changed = component.members;
        }
        long earliest = Bits.of(Double.POSITIVE_INFINITY);
        for (int rest = changed; rest != 0; rest &= rest - 1) {
            Flow flow = component.first(rest);
            flow.setLevel(Math.min(flow.branchLevel, trunkLevel), now);
            earliest = Bits.least(earliest, Bits.of(flow.endTime));
        }
        for (int rest = component.members & ~changed; rest != 0; rest &= rest - 1) {
            earliest = Bits.least(earliest, Bits.of(component.first(rest).endTime));
        }
        return Bits.number(earliest);
    }

    /** Freezes the members near a disturbance until no branch can fill, and the rest of those at their caps. Returns them all. */
    private int fillBranches(Component component) {
        int region =
                (component.disturbed | component.fresh) == component.members ? component.members : connected(component);
        int count = listBranches(component, region);
        int rising = region;
        while (rising != 0) {
            int lowest = lowest(count, rising);
            if (lowest < 0) {
                freeze(component, rising, Double.POSITIVE_INFINITY);
                break;
            }
            int users = counted[lowest];
            double level = fullLevels[lowest];
            int left = users & rising;
            if (left == users) {
                rising &= ~freeze(component, users, level);
                left &= rising;
            }
            if (left != 0) {
                counted[lowest] = left;
                // Rounding could otherwise leave no room at all for flows of a tiny weight.
                fullLevels[lowest] = Math.max(level, fullLevel(component, links[lowest], left));
            }
        }
        return region;
    }

    /** The disturbed members, and all that contended branches connect to them. */
    private int connected(Component component) {
        int set = component.disturbed;
        int before;
        do {
            before = set;
            for (int i = 0; i < component.contendedCount; i++) {
                int users = claims.members(component.contended[i]);
                set |= users & Bits.allIfAny(users & set);
            }
        } while (set != before);
        return set;
    }

    /** Lists the contended branches of some members, and returns their number. */
    private int listBranches(Component component, int set) {
        if (component.contendedCount > links.length) {
            links = new int[2 * component.contendedCount];
            counted = new int[links.length];
            fullLevels = new double[links.length];
        }
        int count = 0;
        for (int i = 0; i < component.contendedCount; i++) {
            int link = component.contended[i];
            int users = claims.members(link);
            links[count] = link;
            counted[count] = users;
            fullLevels[count] = claims.capacity(link) / claims.load(link);
            count -= Bits.allIfAny(users & set);
        }
        return count;
    }

    /** The place of the link with the least full level of those that have a rising member, or -1. */
    private int lowest(int count, int rising) {
        int lowest = -1;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            if (fullLevels[i] < least && (counted[i] & rising) != 0) {
                least = fullLevels[i];
                lowest = i;
            }
        }
        return lowest;
    }

    /** Freezes the members whose caps are below the level, or else all of them at it. Returns those that froze. */
    private static int freeze(Component component, int set, double level) {
        int capped = 0;
        for (int rest = set; rest != 0; rest &= rest - 1) {
            Flow flow = component.first(rest);
            component.setBranchLevel(flow, Math.min(flow.capLevel, level));
            capped |= rest & -rest & Bits.allIfLess(flow.capLevel, level);
        }
        return capped == 0 ? set : capped;
    }

    private double fullLevel(Component component, int link, int rising) {
        double room = claims.capacity(link);
        for (int rest = claims.members(link) & ~rising; rest != 0; rest &= rest - 1) {
            Flow flow = component.first(rest);
            room -= flow.loadOn(link) * flow.branchLevel;
        }
        return room / component.loadOn(link, rising);
    }
}
