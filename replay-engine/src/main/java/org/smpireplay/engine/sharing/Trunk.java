package org.smpireplay.engine.sharing;

/**
 * A link that all members of a {@link Component} use, such as a backbone or a node's memory. The other links are its
 * <em>branches</em>. When it fills, all members that are still rising freeze, so it merely cuts off the levels that the branches
 * allow. A flow that comes or goes therefore changes only its neighbours on the branches, and that one level.
 */
final class Trunk {
    final int link;

    private final Component component;
    private final Claims claims;
    /** What it would carry with all members at their branch levels. Summed afresh whenever it may be full. */
    private double demand;

    private boolean wasFull = true;

    Trunk(int link, Component component, Claims claims) {
        this.link = link;
        this.component = component;
        this.claims = claims;
        for (int rest = component.members; rest != 0; rest &= rest - 1) {
            add(component.first(rest));
        }
    }

    void add(Flow flow) {
        flow.trunkLoad = flow.loadOn(link);
        changeLevel(flow, flow.branchLevel);
    }

    void remove(Flow flow) {
        changeLevel(flow, -flow.branchLevel);
    }

    /** Hears by how much a member's branch level changes. */
    void changeLevel(Flow flow, double change) {
        demand += flow.trunkLoad * change;
    }

    /** If not, it cut off no level in the last solution, and cuts off none now. */
    boolean mayMatter() {
        return wasFull || demand > claims.capacity(link);
    }

    /** The level that fills it, or infinity. Each step freezes the members whose branches stop them below the level so far. */
    double level() {
        double capacity = claims.capacity(link);
        double room = capacity;
        double level = room / claims.load(link);
        int rising = component.members;
        long lowestRising;
        do {
            double wanted = capacity - room;
            double load = 0;
            lowestRising = Long.MAX_VALUE;
            for (int rest = rising; rest != 0; rest &= rest - 1) {
                Flow flow = component.first(rest);
                long freezes = Bits.allIfLess(flow.branchLevel, level);
                double own = flow.trunkLoad * flow.branchLevel;
                rising ^= rest & -rest & (int) freezes;
                wanted += own;
                room -= Bits.number(Bits.of(own) & freezes);
                load += Bits.number(Bits.of(flow.trunkLoad) & ~freezes);
                lowestRising = Bits.least(lowestRising, Bits.of(flow.branchLevel) | freezes >>> 1);
            }
            demand = wanted;
            wasFull = wanted > capacity && rising != 0;
            if (!wasFull) {
                return Double.POSITIVE_INFINITY;
            }
            level = Math.max(level, room / load);
        } while (lowestRising < Bits.of(level));
        return level;
    }
}
