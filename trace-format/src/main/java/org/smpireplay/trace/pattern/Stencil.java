package org.smpireplay.trace.pattern;

import java.io.IOException;
import java.util.Arrays;
import org.smpireplay.trace.group.Grid;

/** A halo exchange on a periodic grid that is as square as can be. A side's tag is the direction of travel. */
record Stencil(Grid grid) implements Program {
    static Stencil of(int ranks, int dimensions) {
        boolean[] periodic = new boolean[dimensions];
        Arrays.fill(periodic, true);
        return new Stencil(new Grid(Grid.balancedLengths(ranks, dimensions), periodic));
    }

    @Override
    public void step(int rank, Calls calls) throws IOException {
        int[] neighbors = grid.destinations(rank);
        calls.compute();
        for (int side = 0; side < neighbors.length; side++) {
            if (neighbors[side] != rank) {
                calls.startReceive(neighbors[side], side ^ 1);
            }
        }
        for (int side = 0; side < neighbors.length; side++) {
            if (neighbors[side] != rank) {
                calls.startSend(neighbors[side], side);
            }
        }
        calls.waitAll();
    }
}
