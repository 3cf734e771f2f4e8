package org.smpireplay.trace.pattern;

import java.io.IOException;
import org.smpireplay.trace.Op;

/** A burst, then one collective on the world, rooted at rank 0. */
record OneCollective(String line) implements Program {
    static OneCollective of(Op op, long sizeBytes) {
        return new OneCollective(op == Op.BARRIER ? op.label() : op.label() + " " + sizeBytes);
    }

    @Override
    public void step(int rank, Calls calls) throws IOException {
        calls.compute();
        calls.line(line);
    }
}
