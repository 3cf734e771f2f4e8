package org.smpireplay.trace.simgrid;

import java.io.IOException;
import java.util.Arrays;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.Op;

/** Writes one collective with every field, filling in the arguments that MPI ignores away from the root. */
record CollectiveWriter(LineWriter line, Event call, int rank, int ranks) {
    void write() throws IOException {
        if (!call.commutative) {
            throw line.refusal("a reduction whose operator does not commute");
        }
        line.begin(call.op == Op.REDUCE_SCATTER_BLOCK ? Op.REDUCE_SCATTER : call.op, call.isBlocking());
        switch (call.op) {
            case BARRIER -> {}
            case BCAST -> line.count(call.count, call.type).number(call.root).type(call.type);
            case REDUCE ->
                line.number(call.count).amount(call.amount).number(call.root).exactType(call.type);
            case ALLREDUCE, SCAN, EXSCAN ->
                line.number(call.count).amount(call.amount).exactType(call.type);
            case REDUCE_SCATTER, REDUCE_SCATTER_BLOCK -> reduceScatter();
            default -> movement();
        }
        line.end();
    }

    private void reduceScatter() {
        for (int i = 0; i < ranks; i++) {
            line.number(call.op == Op.REDUCE_SCATTER ? call.receiveCounts[i] : call.count);
        }
        line.amount(call.amount).exactType(call.type);
    }

    private void movement() {
        int sendType = call.op == Op.SCATTER && rank != call.root ? call.receiveType : call.type;
        int receiveType = call.op == Op.GATHER && rank != call.root ? call.type : call.receiveType;
        switch (call.op) {
            case GATHER ->
                line.count(call.count, sendType).count(rank == call.root ? call.receiveCount : call.count, receiveType);
            case SCATTER ->
                line.count(rank == call.root ? call.count : call.receiveCount, sendType)
                        .count(call.receiveCount, receiveType);
            case GATHERV, ALLGATHERV -> {
                line.count(call.count, sendType);
                list(call.receiveCounts, receiveType);
            }
            case SCATTERV -> {
                list(call.sendCounts, sendType);
                line.count(call.receiveCount, receiveType);
            }
            case ALLTOALLV -> {
                line.count(Arrays.stream(call.sendCounts).sum(), sendType);
                list(call.sendCounts, sendType);
                line.count(Arrays.stream(call.receiveCounts).sum(), receiveType);
                list(call.receiveCounts, receiveType);
            }
            default -> line.count(call.count, sendType).count(call.receiveCount, receiveType);
        }
        if (call.op.hasRoot()) {
            line.number(call.root);
        }
        line.type(sendType).type(receiveType);
    }

    private void list(long[] counts, int type) {
        for (int i = 0; i < ranks; i++) {
            line.count(counts.length == 0 ? 0 : counts[i], type);
        }
    }
}
