package org.smpireplay.engine.collective.algorithm;

import java.util.List;

/** Every rank gets the combination of every rank's vector of n bytes. */
final class Allreduce {
    private static final long RING_SEGMENT_BYTES = 1 << 20;

    static final Algorithm COLLECT_BINOMIAL =
            new Algorithm("collect-binomial", "a + P n b + log P (a + n b)", "A few ranks; SimGrid's default") {
                @Override
                public void plan(Call call) {
                    Direct.collect(call.team(), 0, call.bytes());
                    Tree.binomial(call.team()).down(call.bytes());
                }
            };

    static final Algorithm AT_ONCE =
            new Algorithm("at-once", "a + P n b, in P x P messages", "Very short vectors, a few ranks") {
                @Override
                public void plan(Call call) {
                    Direct.exchangeAll(call.team(), call.blocks());
                }
            };

    static final Algorithm REDUCE_BCAST =
            new Algorithm(
                    "reduce-bcast redbcast",
                    "The chosen reduce, then the chosen bcast",
                    "Where those two are well tuned") {
                @Override
                public void plan(Call call) {
                    call.runAs(Operation.REDUCE);
                    call.runAs(Operation.BCAST);
                }
            };

    static final Algorithm RECURSIVE_DOUBLING =
            new Algorithm("recursive-doubling rdb", "log P (a + n b)", "Short vectors") {
                @Override
                public void plan(Call call) {
                    Hypercube cube = Hypercube.keepingOddRanks(call.team());
                    if (cube.fold(call.bytes())) {
                        for (int bit = 1; bit < cube.corners; bit *= 2) {
                            call.team().exchange(cube.rankAt(cube.corner ^ bit), call.bytes());
                        }
                    }
                    cube.unfold(call.bytes());
                }
            };

    static final Algorithm K_NOMIAL =
            new Algorithm(
                    "k-nomial", "2 log4 P (a + 3 n b)", "Very short vectors on a busy network: only 2 P messages") {
                @Override
                public void plan(Call call) {
                    KNomial.up(call.team(), call.bytes());
                    KNomial.down(call.team(), call.bytes());
                }
            };

    static final Algorithm RABENSEIFNER =
            new Algorithm("rabenseifner rab_rdb", "2 log P a + 2 n b", "Medium and long vectors") {
                @Override
                public void plan(Call call) {
                    Hypercube cube = Hypercube.keepingOddRanks(call.team());
                    if (cube.fold(call.bytes())) {
                        Doubling.Load pieces = cube.pieces(call.count(), call.elementBytes())::run;
                        cube.halve(pieces);
                        for (int bit = cube.corners / 2; bit > 0; bit /= 2) {
                            call.team().exchange(cube.rankAt(cube.corner ^ bit), cube.share(pieces, cube.corner, bit));
                        }
                    }
                    cube.unfold(call.bytes());
                }
            };

    static final Algorithm RING =
            new Algorithm(
                    "ring lr",
                    "2 P a + 2 n b, and an allreduce of the elements left over",
                    "Long vectors, for any P",
                    REDUCE_BCAST,
                    Trait.COMMUTATIVE,
                    Trait.ELEMENT_PER_RANK) {
                @Override
                public void plan(Call call) {
                    Team team = call.team();
                    Blocks blocks = Blocks.equal(team.size(), call.count() / team.size() * call.elementBytes());
                    Ring.circulate(team, blocks, team.rank() - 1);
                    Ring.circulate(team, blocks, team.rank());
                    long leftOver = call.count() % team.size();
                    if (leftOver > 0) {
                        call.resized(leftOver, call.elementBytes()).runAs(Operation.ALLREDUCE);
                    }
                }
            };

    static final Algorithm SEGMENTED_RING =
            new Algorithm(
                    "segmented-ring ompi_ring_segmented",
                    "(P + n/s) a + 2 n b, s = 1 MiB",
                    "Very long vectors; below 1 MiB a rank it is the ring",
                    REDUCE_BCAST,
                    Trait.COMMUTATIVE,
                    Trait.ELEMENT_PER_RANK) {
                @Override
                public void plan(Call call) {
                    Team team = call.team();
                    long elementBytes = call.elementBytes();
                    long lapBytes = Math.multiplyExact(Pipeline.wholeElements(call, RING_SEGMENT_BYTES), team.size());
                    if (call.bytes() < lapBytes || lapBytes == 0) {
                        RING.plan(call);
                        return;
                    }
                    int laps = Blocks.segmentCount(call.bytes() - lapBytes / 2, lapBytes);
                    Blocks blocks = Blocks.balanced(team.size(), call.count(), elementBytes);
                    team.repeat(
                            0,
                            laps,
                            lap -> Ring.accumulate(team, round -> {
                                long elements = blocks.bytes(team.rank() - round) / elementBytes;
                                return Blocks.balanced(laps, elements, elementBytes)
                                        .bytes(lap);
                            }));
                    Ring.circulate(team, blocks, team.rank() + 1);
                }
            };

    static final Algorithm TWO_LEVEL =
            new Algorithm(
                    "two-level",
                    "An allreduce of the hosts' leaders, between a binomial reduce and bcast on each host",
                    "Many ranks a host",
                    RECURSIVE_DOUBLING,
                    Trait.SHARED_HOSTS,
                    Trait.COMMUTATIVE) {
                @Override
                public void plan(Call call) {
                    Nodes nodes = call.nodes();
                    Tree host = Tree.binomial(nodes.neighbours(call.team()));
                    host.up(call.bytes());
                    if (host.isRoot()) {
                        call.on(nodes.leaders(call.team()), 0).runAs(Operation.ALLREDUCE);
                    }
                    host.down(call.bytes());
                }
            };

    static final List<Algorithm> ALL = List.of(
            COLLECT_BINOMIAL,
            AT_ONCE,
            REDUCE_BCAST,
            RECURSIVE_DOUBLING,
            K_NOMIAL,
            RABENSEIFNER,
            RING,
            SEGMENTED_RING,
            TWO_LEVEL);

    private Allreduce() {}
}
