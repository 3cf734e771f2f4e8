package org.smpireplay.platform.topology;

import org.smpireplay.platform.Route;

/**
 * Destination-mod-k routes: climb to the lowest level that both nodes lie under, then descend.
 *
 * <p>Nodes are level 0. At any level a switch is known by its subtree, and by its replica among the switches that top
 * that subtree; its number is subtree x replicas + replica.
 */
final class FatTreeRouter implements Router {
    private static final int NO_PORT = -1;

    private final int levels;
    private final int[] children;
    private final int[] parents;
    private final int[] parallel;
    private final boolean simgridRoutes;
    private final int indexOffset;
    /** By level: the nodes in a subtree, and the switches that top it. */
    private final int[] span;

    private final int[] replicas;
    /** By level: the cables that lead up from it. */
    private final Cables[] cables;

    private final Cables[] limiters;

    FatTreeRouter(FatTree tree, Wiring wiring) {
        levels = tree.children().size();
        children = Sizes.array(tree.children());
        parents = Sizes.array(tree.parents());
        parallel = Sizes.array(tree.cables());
        simgridRoutes = tree.simgridRoutes();
        indexOffset = tree.indexOffset();
        span = new int[levels + 1];
        replicas = new int[levels + 1];
        cables = new Cables[levels];
        limiters = new Cables[levels + 1];
        for (int level = 0; level <= levels; level++) {
            span[level] = level == 0 ? 1 : span[level - 1] * children[level - 1];
            replicas[level] = level == 0 ? 1 : replicas[level - 1] * parents[level - 1];
            wireLevel(level, (long) (tree.positions() / span[level]) * replicas[level], wiring);
        }
    }

    private void wireLevel(int level, long members, Wiring wiring) {
        limiters[level] = wiring.addLimiters(members, member -> label(level, member, wiring));
        if (level < levels) {
            long count = (long) ((double) members * parents[level] * parallel[level]);
            cables[level] = wiring.add(count, wiring.cable(), cable -> cableName(level, cable, wiring));
        }
    }

    private String cableName(int level, int cable, Wiring wiring) {
        int ports = parents[level] * parallel[level];
        String owner = (level == 0 ? "link_" : "") + label(level, cable / ports, wiring);
        return ports == 1 ? owner : owner + "." + cable % ports;
    }

    private static String label(int level, int member, Wiring wiring) {
        return level == 0 ? wiring.nodeLabel(member) : "level" + level + "_switch" + member;
    }

    @Override
    public void route(int source, int destination, Route route) {
        int top = 1;
        while (source / span[top] != destination / span[top]) {
            top++;
        }
        climb(source, destination, top, route);
        descend(source, destination, top, route);
    }

    @Override
    public void toGateway(int source, Route route) {
        climb(source, source, levels, route);
    }

    @Override
    public void fromGateway(int destination, Route route) {
        descend(destination, destination, levels, route);
    }

    private void climb(int source, int destination, int top, Route route) {
        int replica = 0;
        for (int level = 0; level < top; level++) {
            int member = source / span[level] * replicas[level] + replica;
            int port = upPort(destination, level);
            limiters[level].addUp(member, route);
            route.add(cables[level].up(member * parents[level] * parallel[level] + port));
            replica += port % parents[level] * replicas[level];
        }
    }

    private void descend(int source, int destination, int top, Route route) {
        int replica = 0;
        for (int level = 0; level < top; level++) {
            replica += upPort(destination, level) % parents[level] * replicas[level];
        }
        int downPort = NO_PORT;
        for (int level = top - 1; level >= 0; level--) {
            int upper = destination / span[level + 1] * replicas[level + 1] + replica;
            int port = upPort(destination, level);
            if (simgridRoutes) {
                int child = destination / span[level] % children[level];
                int cable = simgridCable(source, level, child, downPort);
                downPort = cable * children[level] + child;
                port = cable * parents[level] + port % parents[level];
            }
            replica %= replicas[level];
            int member = destination / span[level] * replicas[level] + replica;
            route.add(cables[level].down(member * parents[level] * parallel[level] + port));
            limiters[level + 1].addUp(upper, route);
        }
        limiters[0].addUp(destination, route);
    }

    /** A port up is cable x parents + parent. */
    private int upPort(int destination, int level) {
        return (destination + indexOffset) / replicas[level] % (parents[level] * parallel[level]);
    }

    /** SimGrid goes on scanning ports from where it stopped one level higher, and only then looks at the source. */
    private int simgridCable(int source, int level, int child, int portAbove) {
        int next = Math.floorDiv(portAbove - child, children[level]) + 1;
        return portAbove != NO_PORT && next < parallel[level] ? next : (source + indexOffset) % parallel[level];
    }
}
