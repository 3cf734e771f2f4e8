package org.smpireplay.platform.topology;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.smpireplay.platform.Route;

/**
 * Rings in each dimension, the first varying fastest. A node owns the cable to its next neighbour in each. Routes
 * correct one dimension after another, the shorter way round, and forwards when both ways are equal.
 *
 * @param simgridRoutes whether the way from the middle of a ring to its start goes backwards, as in SimGrid
 */
public record Torus(List<Integer> dimensions, boolean simgridRoutes) implements Topology {
    public Torus {
        Sizes.nodes(dimensions);
    }

    /** The torus that holds the nodes with sides that differ by one at most. */
    public static Torus holding(int nodes, int dimensionCount) {
        List<Integer> sides = new ArrayList<>(Collections.nCopies(dimensionCount, 1));
        int grown = 0;
        for (long positions = 1; positions < nodes; grown = (grown + 1) % dimensionCount) {
            int side = sides.get(grown);
            sides.set(grown, side + 1);
            positions = positions / side * (side + 1);
        }
        return new Torus(sides, false);
    }

    @Override
    public int positions() {
        return Sizes.nodes(dimensions);
    }

    @Override
    public Router wire(Wiring wiring) {
        int count = dimensions.size();
        Cables cables = wiring.add(
                (long) positions() * count,
                wiring.cable(),
                cable -> "link_" + wiring.nodeLabel(cable / count) + "." + cable % count);
        return new Routes(
                Sizes.array(dimensions), simgridRoutes, cables, wiring.addLimiters(positions(), wiring::nodeLabel));
    }

    @Override
    public String summary() {
        return Sizes.join(dimensions, " x ") + " torus";
    }

    @Override
    public int diameter() {
        return dimensions.stream().mapToInt(side -> side / 2).sum();
    }

    /** Cuts every ring of the longest dimension twice. In a ring of two, routes take one cable each way. */
    @Override
    public double bisectionBytesPerSecond(double cableBytesPerSecond) {
        int longest = Collections.max(dimensions);
        int rings = positions() / longest;
        int cuts = longest == 1 ? 0 : longest == 2 ? 1 : 2;
        return rings * cableBytesPerSecond * cuts;
    }

    private static final class Routes implements Router {
        private final int[] sides;
        private final boolean simgridRoutes;
        private final Cables cables;
        private final Cables limiters;

        Routes(int[] sides, boolean simgridRoutes, Cables cables, Cables limiters) {
            this.sides = sides;
            this.simgridRoutes = simgridRoutes;
            this.cables = cables;
            this.limiters = limiters;
        }

        @Override
        public void route(int source, int destination, Route route) {
            int here = source;
            int stride = 1;
            for (int dimension = 0; dimension < sides.length; dimension++) {
                int side = sides[dimension];
                int from = here / stride % side;
                int to = destination / stride % side;
                boolean forwards = goesForwards(from, to, side);
                while (from != to) {
                    int next = forwards ? (from + 1 == side ? 0 : from + 1) : (from == 0 ? side : from) - 1;
                    int there = here + (next - from) * stride;
                    limiters.addUp(here, route);
                    route.add(
                            forwards
                                    ? cables.up(here * sides.length + dimension)
                                    : cables.down(there * sides.length + dimension));
                    here = there;
                    from = next;
                }
                stride *= side;
            }
            limiters.addUp(destination, route);
        }

        private boolean goesForwards(int from, int to, int side) {
            boolean middleToStart = to == 0 && 2 * from == side;
            return Math.floorMod(to - from, side) <= side / 2 && !(simgridRoutes && middleToStart);
        }

        @Override
        public void toGateway(int source, Route route) {
            route(source, 0, route);
        }

        @Override
        public void fromGateway(int destination, Route route) {
            route(0, destination, route);
        }
    }
}
