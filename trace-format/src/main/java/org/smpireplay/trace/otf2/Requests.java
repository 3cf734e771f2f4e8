package org.smpireplay.trace.otf2;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smpireplay.trace.Cursor;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.EventLog;
import org.smpireplay.trace.Op;
import org.smpireplay.trace.Outcome;
import org.smpireplay.trace.RequestSlots;

/**
 * One rank's non-blocking operations. Each is written where it starts; what is learnt about it later is kept beside the
 * log until {@link #settled} merges the two. One that is cancelled, or whose arguments never come, is left out then.
 *
 * <p>An operation is tracked if the archive gives it an id. The untracked ones are taken to complete oldest first.
 */
final class Requests {
    /** An operation that has started: its slot, its place among the rank's operations, and what it began as. */
    record Pending(int slot, int index, Op op) {}

    private static final Settlement LEFT_OUT = new Settlement(Op.CANCEL, 0, 0, 0, 0, 0);

    private final Timeline timeline;
    private final Event event = new Event();
    private final RequestSlots slots = new RequestSlots();
    private final Long2ObjectMap<Pending> byId = new Long2ObjectOpenHashMap<>();
    private final Deque<Pending> untracked = new ArrayDeque<>();
    private final List<@Nullable Settlement> settlements = new ArrayList<>();
    private final IntList completedSlots = new IntArrayList();
    private final IntList testedSlots = new IntArrayList();
    private boolean callNamesRequests;

    Requests(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Writes the start of an operation whose arguments are all in the event. */
    Pending start(Event call) {
        Pending pending = new Pending(slots.take(), settlements.size(), call.op);
        settlements.add(null);
        call.request = pending.slot();
        timeline.add(call);
        return pending;
    }

    /** Writes the start of an operation that counts only if it is settled later. */
    Pending startUnsettled(Op op) {
        Pending pending = start(event.reset(op, 0));
        settle(pending, LEFT_OUT);
        return pending;
    }

    void settle(Pending pending, Settlement settlement) {
        settlements.set(pending.index(), settlement);
    }

    /** An id that comes again belonged to a request that the program let go. */
    void track(long id, Pending pending) {
        Pending abandoned = byId.put(id, pending);
        if (abandoned != null) {
            free(abandoned);
        }
    }

    void addUntracked(Pending pending) {
        untracked.add(pending);
    }

    @Nullable
    Pending oldestUntracked() {
        return untracked.peek();
    }

    /** Takes the operation with an id, or returns null if its start was not recorded. */
    @Nullable
    Pending take(long id) {
        callNamesRequests = true;
        return byId.remove(id);
    }

    /** Notes that the current call completes an operation. */
    void complete(Pending pending) {
        completedSlots.add(pending.slot());
    }

    void completeOldestUntracked() {
        complete(untracked.remove());
    }

    void cancel(long id) {
        Pending pending = take(id);
        if (pending != null) {
            settle(pending, LEFT_OUT);
            slots.release(pending.slot());
        }
    }

    void free(Pending pending) {
        event.reset(Op.REQUEST_FREE, 0).members = new int[] {pending.slot()};
        timeline.add(event);
        slots.release(pending.slot());
    }

    void tested(long id) {
        tested(byId.get(id));
    }

    /** Notes that the current call finds an operation unfinished. */
    void tested(@Nullable Pending pending) {
        callNamesRequests = true;
        if (pending != null) {
            testedSlots.add(pending.slot());
        }
    }

    /** Lets a wait that names no request take the untracked ones that it most likely had; says whether it took any. */
    boolean guessCompletions(Op wait) {
        if (callNamesRequests || untracked.isEmpty() || (wait != Op.WAITALL && !completedSlots.isEmpty())) {
            return false;
        }
        do {
            completeOldestUntracked();
        } while (wait == Op.WAITALL && !untracked.isEmpty());
        return true;
    }

    /** Writes what the call completed, or that it polled in vain; says whether it did either. */
    boolean endCall(Region call, long ticks) {
        Op op = call.op() != null && call.is(Op.Family.COMPLETION) && call.op() != Op.CANCEL ? call.op() : Op.WAIT;
        boolean completed = !completedSlots.isEmpty();
        boolean polled = !completed && !testedSlots.isEmpty() && !op.isWait() && op != Op.REQUEST_FREE;
        if (completed) {
            writeCompletion(op);
        } else if (polled) {
            timeline.failedPollUntil(ticks, op, testedSlots.toIntArray());
        }
        testedSlots.clear();
        callNamesRequests = false;
        return completed || polled;
    }

    /** The log with every operation's arguments in place. */
    EventLog settled(EventLog draft) {
        if (settlements.isEmpty()) {
            return draft;
        }
        EventLog log = new EventLog();
        int index = 0;
        for (Cursor cursor = draft.cursor(); cursor.next(event); ) {
            if (event.isBlocking()) {
                log.add(event);
            } else {
                Settlement settlement = settlements.get(index++);
                if (!LEFT_OUT.equals(settlement)) {
                    log.add(settlement == null ? event : settlement.applyTo(event));
                }
            }
        }
        return log;
    }

    private void writeCompletion(Op op) {
        boolean takesOne = op == Op.WAIT || op == Op.WAITANY || op == Op.TEST || op == Op.TESTANY;
        event.reset(takesOne && completedSlots.size() > 1 ? Op.WAITALL : op, 0);
        event.members = completedSlots.toIntArray();
        event.outcome = op == Op.REQUEST_FREE ? Outcome.UNKNOWN : Outcome.COMPLETED;
        timeline.add(event);
        for (int slot : event.members) {
            slots.release(slot);
        }
        completedSlots.clear();
    }
}
