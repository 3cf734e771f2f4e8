package org.smpireplay.engine.collective.algorithm;

import java.util.List;

/** Each rank has a block of its own size for each other rank, and n is their mean. Also serves alltoallw. */
final class Alltoallv {
    static final Algorithm AT_ONCE =
            new Algorithm(
                    "at-once ompi_basic_linear",
                    "a + P n b",
                    "Uneven blocks on a network that stands P x P messages at a time") {
                @Override
                public void plan(Call call) {
                    Team team = call.team();
                    Blocks blocks = call.blocks();
                    team.repeat(0, team.size(), team::startReceive);
                    team.repeat(0, team.size(), peer -> team.startSend(peer, blocks.bytes(peer)));
                    team.waitAll();
                }
            };

    static final Algorithm SHIFTED_PAIRS = new Algorithm("shifted-pairs", "P (a + n b)", "Long blocks, for any P") {
        @Override
        public void plan(Call call) {
            Direct.shifts(call.team(), call.blocks());
        }
    };

    static final Algorithm PAIRWISE =
            new Algorithm(
                    "pairwise pair ring",
                    "P (a + n b)",
                    "Long blocks on a fat tree or a hypercube",
                    SHIFTED_PAIRS,
                    Trait.POWER_OF_TWO) {
                @Override
                public void plan(Call call) {
                    Direct.pairs(call.team(), call.blocks());
                }
            };

    static final Algorithm BATCHES_OF_4 =
            new Algorithm("batches-of-4 bruck", "P/4 a + P n b", "Medium blocks on a network that congests easily") {
                @Override
                public void plan(Call call) {
                    Direct.batches(call.team(), call.blocks(), 4);
                }
            };

    static final List<Algorithm> ALL = List.of(AT_ONCE, SHIFTED_PAIRS, PAIRWISE, BATCHES_OF_4, Alltoall.BATCHES_OF_32);

    private Alltoallv() {}
}
