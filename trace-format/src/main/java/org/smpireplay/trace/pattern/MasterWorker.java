package org.smpireplay.trace.pattern;

import java.io.IOException;

/** Rank 0 hands every worker a task, then takes the results in whatever order they come. */
record MasterWorker(int ranks, long sizeBytes) implements Program {
    @Override
    public void step(int rank, Calls calls) throws IOException {
        if (rank > 0) {
            calls.receive(0);
            calls.compute();
            calls.send(0);
            return;
        }
        for (int worker = 1; worker < ranks; worker++) {
            calls.send(worker);
        }
        for (int worker = 1; worker < ranks; worker++) {
            calls.line("recv any " + sizeBytes);
        }
    }
}
