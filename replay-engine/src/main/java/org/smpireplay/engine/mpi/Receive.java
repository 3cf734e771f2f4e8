package org.smpireplay.engine.mpi;

/** A posted receive, or a probe. */
final class Receive extends Post {
    static final long UNLIMITED = Long.MAX_VALUE;

    long capacityBytes = UNLIMITED;

    Receive(Rank owner, long line, int context, int source, int tag) {
        super(owner, line, context, source, tag);
    }

    @Override
    int peer() {
        return source;
    }
}
