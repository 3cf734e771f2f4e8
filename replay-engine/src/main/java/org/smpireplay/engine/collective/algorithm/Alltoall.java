package org.smpireplay.engine.collective.algorithm;

import java.util.List;

/** Each rank has n bytes for each other rank. */
final class Alltoall {
    static final Algorithm AT_ONCE =
            new Algorithm(
                    "at-once basic_linear",
                    "a + P n b",
                    "Medium blocks on a network that stands P x P messages at a time") {
                @Override
                public void plan(Call call) {
                    Direct.batches(call.team(), call.blocks(), call.team().size());
                }
            };

    static final Algorithm BRUCK = new Algorithm("bruck", "log P (a + P/2 n b)", "Short blocks") {
        @Override
        public void plan(Call call) {
            Team team = call.team();
            Blocks blocks = call.blocks();
            for (int bit = 1; bit < team.size(); bit *= 2) {
                int withBitSet = team.size() / (2 * bit) * bit + Math.max(0, team.size() % (2 * bit) - bit);
                team.sendReceive(team.rank() + bit, blocks.run(0, withBitSet), team.rank() - bit);
            }
        }
    };

    static final Algorithm RECURSIVE_DOUBLING =
            new Algorithm("recursive-doubling rdb", "log P a + P P n b", "Very short blocks, a few ranks") {
                @Override
                public void plan(Call call) {
                    Doubling.exchange(call.team(), Blocks.equal(call.team().size(), call.totalBytes())::run);
                }
            };

    static final Algorithm SHIFTED_PAIRS = Rounds.OF_BLOCKS.shifted("shifted-pairs ring", "Long blocks, for any P");

    static final Algorithm PAIRWISE = Rounds.OF_BLOCKS.pairwise("pairwise pair", SHIFTED_PAIRS);

    static final Algorithm BATCHES_OF_4 =
            new Algorithm(
                    "batches-of-4 mvapich2_scatter_dest",
                    "P/4 a + P n b",
                    "Medium blocks on a network that congests easily") {
                @Override
                public void plan(Call call) {
                    if (call.bytes() > 0) {
                        // MVAPICH posts the rank's own block like any other.
                        call.team().startLoopback(call.bytes());
                        Direct.batches(call.team(), call.blocks(), 4);
                    }
                }
            };

    static final Algorithm BATCHES_OF_32 = Rounds.OF_BLOCKS.batches("batches-of-32", 32, "Medium blocks, many ranks");

    static final List<Algorithm> ALL =
            List.of(AT_ONCE, BRUCK, RECURSIVE_DOUBLING, SHIFTED_PAIRS, PAIRWISE, BATCHES_OF_4, BATCHES_OF_32);

    private Alltoall() {}
}
