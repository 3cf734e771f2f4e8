package org.smpireplay.trace.simgrid;

import org.jspecify.annotations.Nullable;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.Op;

/** The sending or the receiving half of a message, while {@link MessageRecovery} looks for the other. */
final class Half {
    final int rank;
    final long line;
    final boolean blocking;

    /** Part of a sendRecv, whose tag is not recorded. */
    final boolean tagLost;

    final boolean persistent;
    boolean send;

    /** A rank, ANY, PROC_NULL, or {@link Special#UNDEFINED} for one of the last two. */
    int peer;

    int tag;
    long count;
    int type;

    @Nullable
    Half partner;

    private Half(int rank, Event event, boolean send) {
        this.rank = rank;
        this.send = send;
        line = event.line;
        blocking = event.isBlocking();
        tagLost = event.op == Op.SENDRECV;
        persistent = event.handle == RankDraft.PERSISTENT;
    }

    /** A send or a receive, or the send of a sendRecv. */
    static Half first(int rank, Event event) {
        Half half = new Half(rank, event, event.op != Op.RECV);
        half.peer = event.peer;
        half.tag = event.tag;
        half.count = event.count;
        half.type = event.type;
        return half;
    }

    /** The receive of a sendRecv. */
    static Half second(int rank, Event event) {
        Half half = new Half(rank, event, false);
        half.peer = event.source;
        half.count = event.receiveCount;
        half.type = event.receiveType;
        return half;
    }

    /** Whether it names a tag that its partner must have. */
    boolean hasTag() {
        return !tagLost && tag != Event.ANY;
    }

    void pairWith(Half other) {
        partner = other;
        other.partner = this;
    }
}
