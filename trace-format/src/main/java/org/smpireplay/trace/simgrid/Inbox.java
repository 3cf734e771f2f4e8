package org.smpireplay.trace.simgrid;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.Position;
import org.smpireplay.trace.simgrid.Clues.Sign;

/** The messages to one rank. Pairs their halves, and fills in each half's gaps from its partner. */
final class Inbox {
    /** In place of a source: more than one rank. */
    private static final int SEVERAL = -1;

    final List<Half> sends = new ArrayList<>(0);
    final List<Half> receives = new ArrayList<>(0);
    private final TraceDraft trace;

    Inbox(TraceDraft trace) {
        this.trace = trace;
    }

    void settle() {
        Map<Integer, Integer> sourceByTag = new HashMap<>();
        for (Half send : Pairing.pair(sends, receives)) {
            Half receive = send.partner;
            int tag = send.tagLost && receive != null ? receive.tag : send.tag;
            sourceByTag.merge(tag, send.rank, Inbox::either);
            sourceByTag.merge(Event.ANY, send.rank, Inbox::either);
        }
        Set<Integer> answeredTags = new HashSet<>();
        for (Half receive : receives) {
            if (receive.peer == Special.UNDEFINED && receive.partner != null) {
                answeredTags.add(receive.tag);
            }
        }
        for (Half receive : receives) {
            Half send = receive.partner;
            if (send == null) {
                settleUnanswered(receive, answeredTags.contains(receive.tag));
            } else {
                settleTags(send, receive);
                settleSource(receive, sourceByTag.getOrDefault(receive.tag, SEVERAL));
                settleSize(send, receive);
            }
        }
        Pairing.unpaired(sends).forEach(this::settleUnreceived);
    }

    private static int either(int source, int other) {
        return source == other ? source : SEVERAL;
    }

    /** Two sendRecv halves keep SimGrid's tag of 0. */
    private void settleTags(Half send, Half receive) {
        if (send.tagLost == receive.tagLost || (send.tagLost ? receive.tag : send.tag) <= 0) {
            return;
        }
        Half lost = send.tagLost ? send : receive;
        lost.tag = send.tagLost ? receive.tag : receive.peer == Event.ANY ? Event.ANY : send.tag;
        guess(
                "lost-sendrecv-tag",
                lost,
                "the trace has no tags for sendRecv; paired it with the message at "
                        + position(send.tagLost ? receive : send));
    }

    /** A wildcard that only one rank can answer names that rank; the others are matched afresh. */
    private void settleSource(Half receive, int onlySource) {
        if (receive.peer >= 0) {
            return;
        }
        if (receive.persistent && onlySource == SEVERAL) {
            guess(
                    "lost-start-source",
                    receive,
                    "the trace does not give the source of this persistent receive; it takes any rank's message");
        }
        receive.peer = receive.persistent && onlySource != SEVERAL ? onlySource : Event.ANY;
    }

    private void settleSize(Half send, Half receive) {
        if (send.type != TypeIds.LOST) {
            return;
        }
        boolean bounded = receive.type != TypeIds.LOST && receive.count != Event.UNKNOWN_COUNT;
        long capacity = bounded ? receive.count * trace.types().sizeBytes(receive.type) : Long.MAX_VALUE;
        boolean given = trace.typeSizeBytes().isPresent();
        long bytes = bounded && !given && send.count > 0 ? Long.MAX_VALUE : trace.lostBytes(send.count, position(send));
        if (bytes > capacity) {
            guess(
                    "size-from-receiver",
                    send,
                    (given ? "with --type-size this message would not fit its receive" : "the trace lost this size")
                            + "; took the " + capacity + " bytes that the receive at " + position(receive)
                            + " has room for");
        }
        send.count = Math.min(bytes, capacity);
        send.type = TypeIds.BYTE;
        if (receive.peer == Event.ANY) {
            receive.count = Event.UNKNOWN_COUNT;
        }
    }

    private void settleUnanswered(Half receive, boolean othersAnswered) {
        if (receive.peer == Special.UNDEFINED) {
            receive.peer = Event.PROC_NULL;
            if (othersAnswered) {
                guess(
                        "null-or-wildcard",
                        receive,
                        "the trace writes MPI_PROC_NULL and MPI_ANY_SOURCE alike, and this rank has both with one"
                                + " tag; took this one for null, or cancelled");
            }
        } else if (receive.tagLost) {
            lostSendRecv(receive);
        } else if (!receive.blocking && !trace.clues().has(Sign.START_ALL) && mayBeCancelled(receive)) {
            receive.peer = Event.PROC_NULL;
            guess(
                    "cancelled-receive",
                    receive,
                    "no send answers this receive; took it to be cancelled, which SimGrid's tracer leaves out, as it"
                            + " does an MPI_Sendrecv with an MPI_PROC_NULL side");
        } else if (trace.recorded() && !trace.clues().has(Sign.START_ALL)) {
            lostSendRecv(receive);
        }
    }

    /** Only if the program is known to have run to its end. */
    private boolean mayBeCancelled(Half receive) {
        return trace.recorded()
                && trace.ranks().get(receive.rank).finalized
                && (receive.peer < 0 || trace.ranks().get(receive.peer).finalized);
    }

    private void settleUnreceived(Half send) {
        if (send.tagLost) {
            lostSendRecv(send);
        }
    }

    private void lostSendRecv(Half half) {
        guess(
                "lost-sendrecv",
                half,
                "no line " + (half.send ? "receives what this one sends" : "sends what this one receives")
                        + "; the likely cause is an MPI_Sendrecv with MPI_PROC_NULL on one side, which SimGrid's tracer"
                        + " leaves out although its other half runs; record the program with smpi-replay record");
    }

    private void guess(String kind, Half half, String message) {
        trace.warnings().guess(kind, position(half), message);
    }

    private Position position(Half half) {
        return trace.ranks().get(half.rank).position(half.line);
    }
}
