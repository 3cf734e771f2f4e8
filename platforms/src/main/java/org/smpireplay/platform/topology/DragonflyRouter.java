package org.smpireplay.platform.topology;

import org.smpireplay.platform.Route;

/**
 * Minimal routes: a row and a column hop at most to the global cable, that cable, and the same again beyond it.
 * Switches are numbered (group x chassis per group + chassis) x slots + slot. With k cables between two groups, a
 * group's cables to group j leave from its switches j x k and onwards, counted round and round.
 */
final class DragonflyRouter implements Router {
    private final int chassisPerGroup;
    private final int slots;
    private final int switchesPerGroup;
    private final int nodesPerSwitch;
    private final boolean simgridRoutes;
    private final int globalCables;
    private final int rowPairs;
    private final int columnPairs;
    private final Cables nodeCables;
    private final Cables rows;
    private final Cables columns;
    private final Cables globals;
    private final Cables nodeLimiters;
    private final Cables switchLimiters;

    DragonflyRouter(Dragonfly shape, Wiring wiring) {
        chassisPerGroup = shape.chassis();
        slots = shape.switches();
        switchesPerGroup = chassisPerGroup * slots;
        nodesPerSwitch = shape.nodesPerSwitch();
        simgridRoutes = shape.simgridRoutes();
        globalCables = shape.globalCables();
        rowPairs = (int) Sizes.pairs(slots);
        columnPairs = (int) Sizes.pairs(chassisPerGroup);
        LinkType cable = wiring.cable();
        nodeCables = wiring.add(shape.positions(), cable, node -> "link_" + wiring.nodeLabel(node));
        rows = wiring.add(
                Sizes.pairs(slots) * chassisPerGroup * shape.groups(),
                cable.withBandwidth(shape.rowBytesPerSecond()),
                this::rowName);
        columns = wiring.add(
                Sizes.pairs(chassisPerGroup) * slots * shape.groups(),
                cable.withBandwidth(shape.columnBytesPerSecond()),
                this::columnName);
        globals = wiring.add(
                (long) ((double) Sizes.pairs(shape.groups()) * globalCables),
                cable.withBandwidth(shape.globalBytesPerSecond()),
                this::globalName);
        nodeLimiters = wiring.addLimiters(shape.positions(), wiring::nodeLabel);
        switchLimiters = wiring.addLimiters((long) shape.groups() * switchesPerGroup, number -> "switch" + number);
    }

    private String globalName(int cable) {
        return "global_" + Sizes.pairName(cable / globalCables) + (globalCables == 1 ? "" : "." + cable % globalCables);
    }

    private String rowName(int cable) {
        int chassis = cable / rowPairs;
        return "group" + chassis / chassisPerGroup + "_chassis" + chassis % chassisPerGroup + "_row_"
                + Sizes.pairName(cable % rowPairs);
    }

    private String columnName(int cable) {
        int column = cable / columnPairs;
        return "group" + column / slots + "_slot" + column % slots + "_column_" + Sizes.pairName(cable % columnPairs);
    }

    @Override
    public void route(int source, int destination, Route route) {
        leaveNode(source, route);
        betweenSwitches(source / nodesPerSwitch, destination / nodesPerSwitch, destination, route);
        enterNode(destination, route);
    }

    @Override
    public void toGateway(int source, Route route) {
        leaveNode(source, route);
        betweenSwitches(source / nodesPerSwitch, 0, source, route);
    }

    @Override
    public void fromGateway(int destination, Route route) {
        betweenSwitches(0, destination / nodesPerSwitch, destination, route);
        enterNode(destination, route);
    }

    private void leaveNode(int node, Route route) {
        nodeLimiters.addUp(node, route);
        nodeCables.addUp(node, route);
    }

    private void enterNode(int node, Route route) {
        switchLimiters.addUp(node / nodesPerSwitch, route);
        nodeCables.addDown(node, route);
        nodeLimiters.addUp(node, route);
    }

    /** The node's number chooses among equally short ways. */
    private void betweenSwitches(int from, int to, int node, Route route) {
        int fromGroup = from / switchesPerGroup;
        int toGroup = to / switchesPerGroup;
        if (fromGroup == toGroup) {
            withinGroup(from, to, simgridRoutes, route);
            return;
        }
        int cable = cableAt(from, toGroup, node);
        cable = cable >= 0 ? cable : cableAt(to, fromGroup, node);
        cable = cable >= 0 ? cable : node % globalCables;
        int exit = switchOf(fromGroup, toGroup, cable);
        withinGroup(from, exit, false, route);
        int global = Sizes.pairIndex(fromGroup, toGroup) * globalCables + cable;
        route.add(fromGroup < toGroup ? globals.up(global) : globals.down(global));
        switchLimiters.addUp(exit, route);
        withinGroup(switchOf(toGroup, fromGroup, cable), to, false, route);
    }

    /** One of the switch's own cables to another group, or -1 if it has none. */
    private int cableAt(int switchNumber, int otherGroup, int node) {
        int first = Math.floorMod(switchNumber - otherGroup * globalCables, switchesPerGroup);
        int count = (globalCables - first + switchesPerGroup - 1) / switchesPerGroup;
        return count == 0 ? -1 : first + node % count * switchesPerGroup;
    }

    private int switchOf(int group, int otherGroup, int cable) {
        return group * switchesPerGroup + (otherGroup * globalCables + cable) % switchesPerGroup;
    }

    /** SimGrid enters a group in chassis 0, so its forgetting the chassis shows only on routes that stay in one. */
    private void withinGroup(int from, int to, boolean forgetsChassis, Route route) {
        int group = from / switchesPerGroup;
        int chassis = from / slots % chassisPerGroup;
        int slot = to % slots;
        if (from % slots != slot) {
            switchLimiters.addUp(from, route);
            hop(rows, from / slots * rowPairs, from % slots, slot, route);
            chassis = forgetsChassis ? 0 : chassis;
        }
        int toChassis = to / slots % chassisPerGroup;
        if (chassis != toChassis) {
            switchLimiters.addUp(group * switchesPerGroup + chassis * slots + slot, route);
            hop(columns, (group * slots + slot) * columnPairs, chassis, toChassis, route);
        }
    }

    private static void hop(Cables cables, int firstCable, int from, int to, Route route) {
        int cable = firstCable + Sizes.pairIndex(from, to);
        route.add(from < to ? cables.up(cable) : cables.down(cable));
    }
}
