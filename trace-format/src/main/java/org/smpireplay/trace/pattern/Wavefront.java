package org.smpireplay.trace.pattern;

import java.io.IOException;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.group.Grid;

/** A sweep from one corner of a flat grid to the other. Successive steps follow each other through it in a pipeline. */
record Wavefront(Grid grid) implements Program {
    static Wavefront of(int ranks) {
        return new Wavefront(new Grid(Grid.balancedLengths(ranks, 2), new boolean[2]));
    }

    @Override
    public void step(int rank, Calls calls) throws IOException {
        for (int dimension = 0; dimension < grid.dimensions(); dimension++) {
            int upstream = grid.shift(rank, dimension, -1);
            if (upstream != Event.PROC_NULL) {
                calls.receive(upstream);
            }
        }
        calls.compute();
        for (int dimension = 0; dimension < grid.dimensions(); dimension++) {
            int downstream = grid.shift(rank, dimension, 1);
            if (downstream != Event.PROC_NULL) {
                calls.send(downstream);
            }
        }
    }
}
