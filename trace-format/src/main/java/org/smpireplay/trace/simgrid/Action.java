package org.smpireplay.trace.simgrid;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.smpireplay.trace.Op;
import org.smpireplay.trace.io.Keywords;

/**
 * The second word of a line.
 *
 * @param name as SimGrid writes it
 * @param shape how to read the rest of the line
 */
record Action(String name, Shape shape, Op op, boolean blocking) {
    /** The ways in which a line is laid out. */
    enum Shape {
        AMOUNT,
        MESSAGE,
        SENDRECV,
        NAMED_COMPLETION,
        WAITALL,
        UNNAMED_COMPLETION,
        COLLECTIVE,
        START,
        START_ALL,
        ONE_SIDED,
        EPOCH,
        LOCATION,
        UNMODELLED,
        INIT,
        FINALIZE,
        IGNORED
    }

    /** Every action, by its name in lower case. */
    static Map<String, Action> all() {
        Map<String, Action> all = new HashMap<>();
        add(all, Shape.AMOUNT, Op.COMPUTE, "compute");
        add(all, Shape.AMOUNT, Op.SLEEP, "sleep");
        addPair(all, Shape.MESSAGE, Op.SEND, "send", "isend");
        addPair(all, Shape.MESSAGE, Op.SSEND, "Ssend", "ISsend");
        addPair(all, Shape.MESSAGE, Op.BSEND, "bsend", "ibsend");
        addPair(all, Shape.MESSAGE, Op.RECV, "recv", "irecv");
        addPair(all, Shape.SENDRECV, Op.SENDRECV, "sendRecv", "isendRecv");
        add(all, Shape.NAMED_COMPLETION, Op.WAIT, "wait");
        add(all, Shape.NAMED_COMPLETION, Op.TEST, "test");
        add(all, Shape.WAITALL, Op.WAITALL, "waitall");
        add(all, Shape.UNNAMED_COMPLETION, Op.WAITANY, "waitAny");
        add(all, Shape.UNNAMED_COMPLETION, Op.TESTALL, "testall");
        add(all, Shape.UNNAMED_COMPLETION, Op.TESTANY, "testany");
        add(all, Shape.UNNAMED_COMPLETION, Op.TESTSOME, "testsome");
        add(all, Shape.START, Op.SEND, "Start");
        add(all, Shape.START_ALL, Op.UNMODELLED, "Startall");
        add(all, Shape.LOCATION, Op.LOCATION, "location");
        add(all, Shape.UNMODELLED, Op.UNMODELLED, "IO", "migrate");
        add(all, Shape.INIT, Op.UNMODELLED, "init");
        add(all, Shape.FINALIZE, Op.UNMODELLED, "finalize");
        add(all, Shape.IGNORED, Op.UNMODELLED, "comm_size", "comm_split", "comm_dup", "iteration_in", "iteration_out");
        addCollectives(all);
        addOneSided(all);
        return all;
    }

    /** The end of a message about an unknown name: a suggestion, or nothing if no action is close to it. */
    static String hint(String unknown) {
        return Keywords.hint(
                unknown, all().values().stream().map(Action::name).sorted().toList());
    }

    private static void addCollectives(Map<String, Action> all) {
        for (Op op : Op.values()) {
            if (op.compareTo(Op.BARRIER) >= 0 && op.compareTo(Op.ALLTOALLV) <= 0) {
                addPair(all, Shape.COLLECTIVE, op, op.label(), op.nonBlockingLabel());
            }
        }
        addPair(all, Shape.COLLECTIVE, Op.REDUCE_SCATTER, "reducescatter", "ireducescatter");
    }

    private static void addOneSided(Map<String, Action> all) {
        addPair(all, Shape.ONE_SIDED, Op.PUT, "Put", "Rput");
        addPair(all, Shape.ONE_SIDED, Op.GET, "Get", "Rget");
        addPair(all, Shape.ONE_SIDED, Op.ACCUMULATE, "Accumulate", "Raccumulate");
        addPair(all, Shape.ONE_SIDED, Op.GET_ACCUMULATE, "Get_accumulate", "Rget_accumulate");
        add(all, Shape.ONE_SIDED, Op.COMPARE_AND_SWAP, "Compare_and_swap");
        add(all, Shape.EPOCH, Op.WIN_FENCE, "Win_fence");
        add(all, Shape.EPOCH, Op.WIN_POST, "Win_post");
        add(all, Shape.EPOCH, Op.WIN_START, "Win_start");
        add(all, Shape.EPOCH, Op.WIN_COMPLETE, "Win_complete");
        add(all, Shape.EPOCH, Op.WIN_WAIT, "Win_wait");
        add(all, Shape.EPOCH, Op.WIN_LOCK, "Win_lock", "Win_lock_all");
        add(all, Shape.EPOCH, Op.WIN_UNLOCK, "Win_unlock", "Win_unlock_all");
        add(all, Shape.EPOCH, Op.WIN_FLUSH, "Win_flush", "Win_flush_all", "Win_flush_local", "Win_flush_local_all");
    }

    private static void add(Map<String, Action> all, Shape shape, Op op, String... names) {
        for (String name : names) {
            all.put(name.toLowerCase(Locale.ROOT), new Action(name, shape, op, true));
        }
    }

    private static void addPair(Map<String, Action> all, Shape shape, Op op, String blocking, String nonBlocking) {
        add(all, shape, op, blocking);
        all.put(nonBlocking.toLowerCase(Locale.ROOT), new Action(nonBlocking, shape, op, false));
    }
}
