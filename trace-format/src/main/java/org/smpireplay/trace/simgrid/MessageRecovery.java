package org.smpireplay.trace.simgrid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.smpireplay.trace.Cursor;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.EventLog;
import org.smpireplay.trace.Op;
import org.smpireplay.trace.io.Workers;
import org.smpireplay.trace.simgrid.Clues.Sign;

/**
 * Makes messages final, where a peer, a tag or a size can only be learnt from the other side. It holds two objects for
 * each message of the trace, so it runs only if the parse saw such a gap, or sends and receives that do not add up.
 */
final class MessageRecovery {
    private final TraceDraft trace;
    private final List<Inbox> inboxes = new ArrayList<>();
    private final List<List<Half>> halvesByRank = new ArrayList<>();

    private MessageRecovery(TraceDraft trace) {
        this.trace = trace;
    }

    static void run(TraceDraft trace) throws IOException {
        Clues clues = trace.clues();
        if (clues.has(Sign.UNKNOWN_PEER)
                || clues.has(Sign.LOST_MESSAGE_TYPE)
                || clues.has(Sign.START_ALL)
                || (clues.has(Sign.SENDRECV) && !clues.keysBalance())
                || (trace.recorded() && !clues.destinationsBalance())) {
            new MessageRecovery(trace).recover();
        }
    }

    private void recover() throws IOException {
        List<RankDraft> ranks = trace.ranks();
        ranks.forEach(rank -> inboxes.add(new Inbox(trace)));
        ranks.forEach(this::collect);
        inboxes.forEach(Inbox::settle);
        Workers.run(ranks.size(), rank -> rewrite(ranks.get(rank)));
    }

    private void collect(RankDraft rank) {
        List<Half> halves = new ArrayList<>();
        Cursor cursor = rank.log.cursor();
        for (Event event = new Event(); cursor.next(event); ) {
            if (event.op.family() == Op.Family.MESSAGE) {
                halves.add(Half.first(rank.rank, event));
            }
            if (event.op == Op.SENDRECV) {
                halves.add(Half.second(rank.rank, event));
            }
        }
        findStartsToSelf(halves);
        for (Half half : halves) {
            if (half.peer != Event.PROC_NULL) {
                (half.send ? inboxes.get(half.peer).sends : inboxes.get(rank.rank).receives).add(half);
            }
        }
        halvesByRank.add(halves);
    }

    /** A persistent send to the rank itself is written like its receive, so of two such starts one is the send. */
    private static void findStartsToSelf(List<Half> halves) {
        Set<Integer> tagsSent = new HashSet<>();
        for (Half half : halves) {
            if (half.send && half.peer == half.rank) {
                tagsSent.add(half.tag);
            }
        }
        Set<Integer> tagsAwaited = new HashSet<>();
        for (Half half : halves) {
            if (!half.send && half.peer == half.rank && half.hasTag() && !tagsSent.contains(half.tag)) {
                half.send = half.persistent && tagsAwaited.remove(half.tag);
                if (!half.send) {
                    tagsAwaited.add(half.tag);
                }
            }
        }
    }

    private void rewrite(RankDraft rank) {
        Iterator<Half> halves = halvesByRank.get(rank.rank).iterator();
        EventLog log = new EventLog();
        Cursor cursor = rank.log.cursor();
        for (Event event = new Event(); cursor.next(event); ) {
            if (event.op.family() == Op.Family.MESSAGE) {
                Half half = sized(halves.next(), rank);
                event.op = event.op == Op.RECV && half.send ? Op.SEND : event.op;
                event.handle = Event.NONE;
                event.peer = half.peer;
                event.tag = half.tag;
                event.count = half.count;
                event.type = half.type;
            }
            if (event.op == Op.SENDRECV) {
                Half half = sized(halves.next(), rank);
                event.source = half.peer;
                event.receiveTag = half.tag;
                event.receiveCount = half.count;
                event.receiveType = half.type;
            }
            log.add(event);
        }
        log.trim();
        rank.log = log;
    }

    /** The sender decides a message's size, so a receive needs none. */
    private Half sized(Half half, RankDraft rank) {
        if (half.type == TypeIds.LOST) {
            half.type = TypeIds.BYTE;
            if (!half.send) {
                half.count = Event.UNKNOWN_COUNT;
            } else if (half.peer != Event.PROC_NULL) {
                half.count = trace.lostBytes(half.count, rank.position(half.line));
            }
        }
        return half;
    }
}
