package org.smpireplay.engine.mpi;

import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.network.Pricing;
import org.smpireplay.engine.settings.Anchors;
import org.smpireplay.engine.settings.Setting;
import org.smpireplay.engine.settings.Settings;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.Op;
import org.smpireplay.trace.Trace;
import org.smpireplay.trace.group.Group;

/** Finds what a collective's steps cost beyond their own sizes: the rank's buffers, and the operation's anchor. */
@SuppressWarnings("EnumOrdinal") // Ordinals only index what this class itself fills.
final class CollectivePricing {
    private final Trace trace;
    private final @Nullable Anchors[] anchorsByOp = new Anchors[Op.values().length];
    private final boolean plain;

    final double copyBytesPerSecond;
    final double reduceBytesPerSecond;
    final double blockSeconds;

    CollectivePricing(Trace trace, Settings settings) {
        this.trace = trace;
        this.copyBytesPerSecond = settings.number(Setting.COPY_BANDWIDTH);
        this.reduceBytesPerSecond = settings.number(Setting.REDUCE_BANDWIDTH);
        this.blockSeconds = settings.number(Setting.BLOCK_OVERHEAD);
        boolean anchored = false;
        for (Op op : Op.values()) {
            anchorsByOp[op.ordinal()] = settings.anchors(op.label()).orElse(null);
            anchored |= anchorsByOp[op.ordinal()] != null;
        }
        this.plain = !anchored && settings.table(Setting.MISS_RATIO).isEmpty();
    }

    boolean chargesLocalWork() {
        return Double.isFinite(copyBytesPerSecond) || Double.isFinite(reduceBytesPerSecond) || blockSeconds > 0;
    }

    /** The benchmarks measure blocking calls, and a library has other algorithms for the rest. */
    boolean isAnchored(Event call) {
        return call.isBlocking() && anchorsByOp[call.op.ordinal()] != null;
    }

    Pricing of(Event call, int worldRank) {
        if (plain) {
            return Pricing.PLAIN;
        }
        Group group = trace.communicator(call.communicator).group();
        int ranks = group.size();
        double sent = bytes(call.count, call.type);
        double received = bytes(call.receiveCount, call.receiveType);
        double sentLists = bytes(call.sendCounts, call.sendTypes, call.type);
        double receivedLists = bytes(
                call.receiveCounts, call.receiveTypes, call.op == Op.REDUCE_SCATTER ? call.type : call.receiveType);
        double block = Math.max(sent, received);
        double bufferBytes = switch (call.op) {
            case BCAST -> block;
            case GATHER, SCATTER -> block * (group.rankOf(worldRank) == call.root ? ranks + 1 : 1);
            case ALLGATHER, REDUCE_SCATTER_BLOCK -> block * (ranks + 1);
            case ALLTOALL -> 2 * block * ranks;
            case REDUCE, ALLREDUCE, SCAN, EXSCAN -> 2 * block;
            default -> block + sentLists + receivedLists;
        };
        Anchors anchors = anchorsByOp[call.op.ordinal()];
        if (anchors == null || !isAnchored(call)) {
            return new Pricing(bufferBytes, 1, 1);
        }
        // A table's first row is for the sizes above 0, and a barrier has none.
        double size = Math.max(1, block > 0 ? block : Math.max(sentLists, receivedLists) / ranks);
        return new Pricing(
                bufferBytes,
                anchors.insideNode().factor(size),
                anchors.betweenNodes().factor(size));
    }

    private double bytes(long count, int type) {
        return (double) (Math.max(0, count) * trace.datatype(type).sizeBytes());
    }

    private double bytes(long[] counts, int[] types, int commonType) {
        double sum = 0;
        for (int i = 0; i < counts.length; i++) {
            sum += bytes(counts[i], types.length == 0 ? commonType : types[i]);
        }
        return sum;
    }
}
