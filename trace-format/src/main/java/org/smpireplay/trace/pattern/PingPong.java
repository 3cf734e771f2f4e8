package org.smpireplay.trace.pattern;

import java.io.IOException;

/** Each even rank bounces a message off the next rank. With an odd number of ranks, the last only computes. */
record PingPong(int ranks) implements Program {
    @Override
    public void step(int rank, Calls calls) throws IOException {
        calls.compute();
        if (rank % 2 == 1) {
            calls.receive(rank - 1);
            calls.send(rank - 1);
        } else if (rank + 1 < ranks) {
            calls.send(rank + 1);
            calls.receive(rank + 1);
        }
    }
}
