package org.smpireplay.engine.collective.algorithm;

import java.util.List;

/** Each rank's block reaches every rank. The blocks differ in size, and n is their mean. */
final class Allgatherv {
    private static final long LEAST_PIECE_BYTES = 256 * 1024;

    static final Algorithm PIPELINED_RING =
            new Algorithm(
                    "pipelined-ring mpich_ring",
                    "P (a + n b), in pieces of 256 KiB or of the shortest block",
                    "Long blocks of very different sizes") {
                @Override
                public void plan(Call call) {
                    Blocks blocks = call.blocks();
                    long shortest = Long.MAX_VALUE;
                    for (int block = 0; block < blocks.count(); block++) {
                        shortest = Math.min(shortest, blocks.bytes(block));
                    }
                    Ring.circulateInPieces(call.team(), blocks, Math.max(shortest, LEAST_PIECE_BYTES));
                }
            };

    static final List<Algorithm> ALL = List.of(
            Allgather.AT_ONCE,
            Allgather.BRUCK,
            Allgather.RECURSIVE_DOUBLING,
            Allgather.LOGICAL_RING,
            PIPELINED_RING,
            Allgather.SHIFTED_PAIRS,
            Allgather.PAIRWISE,
            Allgather.NEIGHBOUR_EXCHANGE,
            Allgather.GATHER_BCAST);

    private Allgatherv() {}
}
