package org.smpireplay.engine.collective.algorithm;

import java.util.function.IntConsumer;
import org.smpireplay.engine.collective.script.Script;
import org.smpireplay.trace.group.Group;

/**
 * One rank's view of the ranks that work together, through which an algorithm writes that rank's script. Peers are
 * ranks of the team and wrap around, so that {@code rank() - 1} is always the left neighbour. A step with the rank
 * itself is a local copy, which is free and is left out.
 */
public final class Team {
    private final Script script;
    private final Group group;
    private final int size;
    private final int origin;
    private final int rank;

    public Team(Script script, Group group, int worldRank) {
        this(script, group, 0, group.rankOf(worldRank));
    }

    private Team(Script script, Group group, int origin, int rank) {
        this.script = script;
        this.group = group;
        this.size = group.size();
        this.origin = origin;
        this.rank = rank;
    }

    public int size() {
        return size;
    }

    public int rank() {
        return rank;
    }

    Group group() {
        return group;
    }

    /** The same ranks, renumbered in a circle so that the root is 0. */
    Team from(int root) {
        return root == 0 ? this : new Team(script, group, wrap(origin + root), wrap(rank - root));
    }

    /** This rank's view of another group that it belongs to. */
    Team within(Group other) {
        return new Team(script, other, worldRank(rank));
    }

    int wrap(int peer) {
        return peer >= 0 && peer < size ? peer : Math.floorMod(peer, size);
    }

    void send(int to, long bytes) {
        if (wrap(to) != rank) {
            script.send(worldRank(to), bytes);
        }
    }

    void receive(int from) {
        if (wrap(from) != rank) {
            script.receive(worldRank(from));
        }
    }

    void startSend(int to, long bytes) {
        if (wrap(to) != rank) {
            script.startSend(worldRank(to), bytes);
        }
    }

    void startReceive(int from) {
        if (wrap(from) != rank) {
            script.startReceive(worldRank(from));
        }
    }

    void startBackgroundReceive(int from) {
        script.startBackgroundReceive(worldRank(from));
    }

    /** Starts a real message to the rank itself, which takes the platform's route from a host to itself. */
    void startLoopback(long bytes) {
        script.startReceive(worldRank(rank));
        script.startSend(worldRank(rank), bytes);
    }

    /** Starts a send and a receive, and waits for everything that is open. */
    void sendReceive(int to, long bytes, int from) {
        if (wrap(to) != rank && wrap(from) != rank) {
            script.exchange(worldRank(to), bytes, worldRank(from));
        } else {
            startSend(to, bytes);
            startReceive(from);
            waitAll();
        }
    }

    void exchange(int partner, long bytes) {
        sendReceive(partner, bytes, partner);
    }

    /** Moves bytes from one rank to another. Every rank may call this; the others do nothing. */
    void handOver(int from, int to, long bytes) {
        if (rank == from) {
            send(to, bytes);
        } else if (rank == to) {
            receive(from);
        }
    }

    void waitAll() {
        script.waitAll();
    }

    void waitOldestSend() {
        script.waitOldestSend();
    }

    void waitOldestReceive() {
        script.waitOldestReceive();
    }

    void repeat(int first, int end, IntConsumer round) {
        script.repeat(first, end, round);
    }

    private int worldRank(int peer) {
        return group.worldRank(wrap(origin + peer));
    }
}
