package org.smpireplay.engine.collective.algorithm;

import java.util.List;

/** Each rank's n bytes reach the root. */
final class Gather {
    static final Algorithm AT_ONCE = new Algorithm("at-once", "a + P n b", "Long blocks, or a few ranks") {
        @Override
        public void plan(Call call) {
            Direct.collect(call.team(), call.root(), call.bytes());
        }
    };

    static final Algorithm LINEAR =
            new Algorithm("linear ompi_basic_linear", "P (a + n b)", "A root that must not be flooded") {
                @Override
                public void plan(Call call) {
                    Team team = call.team();
                    if (team.rank() == call.root()) {
                        team.repeat(0, team.size(), team::receive);
                    } else {
                        team.send(call.root(), call.bytes());
                    }
                }
            };

    static final Algorithm BINOMIAL =
            new Algorithm("binomial ompi_binomial", "log P a + P n b", "Short blocks, many ranks") {
                @Override
                public void plan(Call call) {
                    Team team = call.rooted();
                    Tree.binomial(team).up(call.blocks().run(team.rank(), Tree.binomialSpan(team.rank(), team.size())));
                }
            };

    static final Algorithm ON_REQUEST =
            new Algorithm(
                    "on-request ompi_linear_sync", "P (2 a + n b)", "Long blocks: the root asks each rank in turn") {
                @Override
                public void plan(Call call) {
                    Team team = call.team();
                    int root = call.root();
                    if (team.rank() != root) {
                        long head = Pipeline.wholeElements(call, call.bytes() > 92_160 ? 32_768 : 1024);
                        team.receive(root);
                        team.send(root, head);
                        team.send(root, call.bytes() - head);
                        return;
                    }
                    team.repeat(0, team.size(), peer -> {
                        if (peer != root) {
                            team.startReceive(peer);
                            team.send(peer, 0);
                            team.startBackgroundReceive(peer);
                            team.waitOldestReceive();
                        }
                    });
                    team.waitAll();
                }
            };

    static final List<Algorithm> ALL = List.of(AT_ONCE, LINEAR, BINOMIAL, ON_REQUEST);
    /** Those that also serve gatherv, where only the root knows the sizes. */
    static final List<Algorithm> LISTED = List.of(AT_ONCE, LINEAR);

    private Gather() {}
}
