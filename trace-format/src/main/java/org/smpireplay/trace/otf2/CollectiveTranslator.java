package org.smpireplay.trace.otf2;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.Op;

/** Turns one rank's collective records into events, whose counts are still the totals that the archive gives. */
final class CollectiveTranslator {
    static final int BARRIER = 0;
    static final int CREATE_HANDLE = 17;
    static final int DESTROY_HANDLE = 18;
    static final int CREATE_AND_ALLOCATE = 21;
    static final int DESTROY_AND_DEALLOCATE = 22;

    private static final List<Op> OP_BY_CODE = List.of(
            Op.BARRIER,
            Op.BCAST,
            Op.GATHER,
            Op.GATHERV,
            Op.SCATTER,
            Op.SCATTERV,
            Op.ALLGATHER,
            Op.ALLGATHERV,
            Op.ALLTOALL,
            Op.ALLTOALLV,
            Op.ALLTOALLW,
            Op.ALLREDUCE,
            Op.REDUCE,
            Op.REDUCE_SCATTER,
            Op.SCAN,
            Op.EXSCAN,
            Op.REDUCE_SCATTER_BLOCK);

    private final Translation translation;
    private final int rank;
    private final Timeline timeline;
    private final Requests requests;
    private final Event event = new Event();
    private final Map<Op, Settlement> latestByOp = new EnumMap<>(Op.class);
    private int created = Event.NONE;

    CollectiveTranslator(Translation translation, int rank, Timeline timeline, Requests requests) {
        this.translation = translation;
        this.rank = rank;
        this.timeline = timeline;
        this.requests = requests;
    }

    /** Returns whether the record gave the replay something to do. */
    boolean accept(ThreadRecords records, Region call) {
        switch (records.type()) {
            case RecordType.COMM_CREATE ->
                created = translation.communicators.read(records, rank).id();
            case RecordType.COLLECTIVE_REQUEST -> {
                requests.track(records.fields().number(), requests.startUnsettled(Op.BARRIER));
                return true;
            }
            case RecordType.COLLECTIVE_END -> {
                return end(records, call);
            }
            case RecordType.COLLECTIVE_COMPLETE -> {
                return complete(records);
            }
            default -> {}
        }
        return false;
    }

    /** Starts a non-blocking collective of which only the name was recorded, if that may be guessed. */
    boolean guess(ThreadRecords records, Region call) {
        Op op = call.op();
        if (op == null || !call.nonBlocking() || !OP_BY_CODE.contains(op) || !translation.mayGuessCollectives) {
            return false;
        }
        Requests.Pending pending = requests.startUnsettled(op);
        requests.settle(pending, latestByOp.getOrDefault(op, new Settlement(op, 0, 0, Event.NONE, 0, 0)));
        requests.addUntracked(pending);
        translation.guessedCollectives = true;
        translation.warnings.guess(
                "otf2-nonblocking-collective",
                records.position(),
                call.name() + " was recorded without its communicator and size; took those of the latest " + op.label()
                        + ", or else no data on all ranks");
        return true;
    }

    private boolean end(ThreadRecords records, Region call) {
        Settlement collective = read(records, call.op());
        if (collective == null) {
            return false;
        }
        Requests.Pending started = requests.oldestUntracked();
        if (call.is(Op.Family.COMPLETION) && started != null && started.op() == collective.op()) {
            requests.settle(started, collective);
            requests.completeOldestUntracked();
        } else if (call.nonBlocking()) {
            requests.addUntracked(requests.start(collective.applyTo(event.reset(collective.op(), 0))));
        } else {
            timeline.add(collective.applyTo(event.reset(collective.op(), 0)));
        }
        latestByOp.put(collective.op(), collective);
        return true;
    }

    private boolean complete(ThreadRecords records) {
        Settlement collective = read(records, Op.COMM_DUP);
        Requests.Pending pending = requests.take(records.fields().number());
        if (pending == null || pending.op() != Op.BARRIER) {
            throw records.error("a non-blocking collective completes, but its start was not recorded");
        }
        if (collective == null || collective.op() == Op.COMM_FREE) {
            requests.free(pending);
            return false;
        }
        requests.settle(pending, collective);
        requests.complete(pending);
        return true;
    }

    /** Returns null for what has no model: an unknown operation, or any on an intercommunicator. */
    private @Nullable Settlement read(ThreadRecords records, @Nullable Op named) {
        int code = records.fields().octet();
        Communicators.View communicator = translation.communicators.read(records, rank);
        int root = records.fields().id();
        long sentBytes = records.sizeBytes();
        long receivedBytes = records.sizeBytes();
        int handle = created == communicator.id() || created == 0 ? Event.NONE : created;
        created = Event.NONE;
        if (communicator.intercommunicator()) {
            return null;
        }
        if (code == CREATE_HANDLE) {
            Op op = named == Op.COMM_DUP || named == Op.COMM_SPLIT ? named : Op.COMM_CREATE;
            return new Settlement(op, communicator.id(), 0, handle, 0, 0);
        }
        if (code == DESTROY_HANDLE && communicator.id() != 0) {
            return new Settlement(Op.COMM_FREE, communicator.id(), 0, Event.NONE, 0, 0);
        }
        if (code >= OP_BY_CODE.size()) {
            return null;
        }
        Op op = OP_BY_CODE.get(code);
        int rootRank = op.hasRoot() ? communicator.members().rankOf(communicator.worldRank(root, records)) : 0;
        return new Settlement(op, communicator.id(), rootRank, Event.NONE, sentBytes, receivedBytes);
    }
}
