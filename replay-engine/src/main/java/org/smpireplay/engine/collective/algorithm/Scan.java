package org.smpireplay.engine.collective.algorithm;

import java.util.List;

/** Each rank gets the combination of the vectors of the ranks below it. Scan and exscan send the same messages. */
final class Scan {
    static final Algorithm AT_ONCE =
            new Algorithm("at-once", "a + P n b, in P x P / 2 messages", "Short vectors, a few ranks") {
                @Override
                public void plan(Call call) {
                    Team team = call.team();
                    team.repeat(0, team.rank(), team::startReceive);
                    team.repeat(team.rank() + 1, team.size(), peer -> team.startSend(peer, call.bytes()));
                    team.repeat(0, team.rank(), peer -> team.waitOldestReceive());
                    team.waitAll();
                }
            };

    static final Algorithm RECURSIVE_DOUBLING =
            new Algorithm("recursive-doubling", "log P (a + n b)", "All but a few ranks") {
                @Override
                public void plan(Call call) {
                    Team team = call.team();
                    for (int distance = 1; distance < team.size(); distance *= 2) {
                        if (team.rank() + distance < team.size()) {
                            team.startSend(team.rank() + distance, call.bytes());
                        }
                        if (team.rank() >= distance) {
                            team.startReceive(team.rank() - distance);
                        }
                        team.waitAll();
                    }
                }
            };

    static final Algorithm CHAIN = new Algorithm("chain", "P (a + n b)", "The fewest messages") {
        @Override
        public void plan(Call call) {
            Tree.heap(call.team(), 1).down(call.bytes());
        }
    };

    static final List<Algorithm> ALL = List.of(AT_ONCE, RECURSIVE_DOUBLING, CHAIN);

    private Scan() {}
}
