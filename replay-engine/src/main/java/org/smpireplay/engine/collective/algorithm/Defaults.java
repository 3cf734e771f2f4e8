package org.smpireplay.engine.collective.algorithm;

import java.util.function.IntToLongFunction;
import org.smpireplay.trace.Event;

/** The default algorithm of each operation. */
public final class Defaults {
    private Defaults() {}

    public static void plan(Team team, Event event, long elementBytes, boolean doubling) {
        long bytes = event.count * elementBytes;
        long[] counts = event.sendCounts;
        IntToLongFunction block = counts.length == 0 ? peer -> bytes : peer -> counts[peer] * elementBytes;
        switch (event.op) {
            case BARRIER -> {
                gather(team, 0, 0);
                scatter(team, 0, peer -> 0);
            }
            case BCAST -> {
                if (event.isBlocking()) {
                    binomial(team.from(event.root), bytes);
                } else {
                    scatter(team, event.root, block);
                }
            }
            case REDUCE, GATHER, GATHERV -> gather(team, event.root, bytes);
            case SCATTER, SCATTERV -> scatter(team, event.root, block);
            case ALLREDUCE -> {
                if (doubling) {
                    doubling(team, bytes);
                } else if (event.isBlocking()) {
                    gather(team, 0, bytes);
                    binomial(team, bytes);
                } else {
                    allgather(team, bytes);
                }
            }
            case ALLGATHER, ALLGATHERV -> allgather(team, bytes);
            case ALLTOALL -> {
                team.repeat(1, team.size(), k -> team.startReceive(team.rank() + k));
                team.repeat(1, team.size(), k -> team.startSend(team.rank() - k, bytes));
            }
            case ALLTOALLV -> {
                team.repeat(0, team.size(), team::startReceive);
                team.repeat(0, team.size(), peer -> team.startSend(peer, block.applyAsLong(peer)));
            }
            case SCAN, EXSCAN -> {
                team.repeat(0, team.rank(), team::startReceive);
                team.repeat(team.rank() + 1, team.size(), peer -> team.startSend(peer, bytes));
            }
            case REDUCE_SCATTER -> {
                long[] left = event.receiveCounts;
                gather(team, 0, java.util.Arrays.stream(left).sum() * elementBytes);
                scatter(team, 0, peer -> left[peer] * elementBytes);
            }
            default -> throw new UnsupportedOperationException(event.op.label());
        }
    }

    private static void gather(Team team, int root, long bytes) {
        if (team.rank() == root) {
            team.repeat(0, team.size(), team::startReceive);
        } else {
            team.startSend(root, bytes);
        }
        team.waitAll();
    }

    private static void scatter(Team team, int root, IntToLongFunction block) {
        if (team.rank() == root) {
            team.repeat(0, team.size(), peer -> team.startSend(peer, block.applyAsLong(peer)));
            team.waitAll();
        } else {
            team.receive(root);
        }
    }

    private static void allgather(Team team, long bytes) {
        team.repeat(0, team.size(), peer -> {
            team.startSend(peer, bytes);
            team.startReceive(peer);
        });
    }

    private static void binomial(Team team, long bytes) {
        int rank = team.rank();
        if (rank != 0) {
            team.receive(rank & (rank - 1));
        }
        int first = rank == 0 ? Integer.highestOneBit(team.size()) : Integer.lowestOneBit(rank) / 2;
        for (int distance = first; distance > 0; distance /= 2) {
            if (rank + distance < team.size()) {
                team.send(rank + distance, bytes);
            }
        }
    }

    private static void doubling(Team team, long bytes) {
        int rank = team.rank();
        int core = Integer.highestOneBit(team.size());
        int pairs = team.size() - core;
        if (rank < 2 * pairs && rank % 2 == 0) {
            team.send(rank + 1, bytes);
            team.receive(rank + 1);
            return;
        }
        if (rank < 2 * pairs) {
            team.receive(rank - 1);
        }
        int place = rank < 2 * pairs ? rank / 2 : rank - pairs;
        for (int bit = 1; bit < core; bit *= 2) {
            int partner = place ^ bit;
            team.exchange(partner < pairs ? 2 * partner + 1 : partner + pairs, bytes);
        }
        if (rank < 2 * pairs) {
            team.send(rank - 1, bytes);
        }
    }
}
