package org.smpireplay.engine.collective.algorithm;

import java.util.function.IntConsumer;
import org.smpireplay.engine.collective.Script;
import org.smpireplay.trace.group.Group;

/**
 * One rank's view of the ranks that work together, through which an algorithm writes that rank's script. Peers are
 * ranks of the team and wrap around, so that {@code rank() - 1} is always the left neighbour.
 */
public final class Team {
    private final Script script;
    private final Group group;
    private final int origin;
    private final int rank;

    public Team(Script script, Group group, int worldRank) {
        this(script, group, 0, group.rankOf(worldRank));
    }

    private Team(Script script, Group group, int origin, int rank) {
        this.script = script;
        this.group = group;
        this.origin = origin;
        this.rank = rank;
    }

    public int size() {
        return group.size();
    }

    int rank() {
        return rank;
    }

    /** The same ranks, renumbered in a circle so that the root is 0. */
    Team from(int root) {
        return root == 0 ? this : new Team(script, group, wrap(origin + root), wrap(rank - root));
    }

    int wrap(int peer) {
        return Math.floorMod(peer, size());
    }

    int worldRank(int peer) {
        return group.worldRank(wrap(origin + peer));
    }

    void send(int to, long bytes) {
        script.send(worldRank(to), bytes);
    }

    void receive(int from) {
        script.receive(worldRank(from));
    }

    void startSend(int to, long bytes) {
        script.startSend(worldRank(to), bytes);
    }

    void startReceive(int from) {
        script.startReceive(worldRank(from));
    }

    void sendReceive(int to, long bytes, int from) {
        script.sendReceive(worldRank(to), bytes, worldRank(from));
    }

    void exchange(int partner, long bytes) {
        sendReceive(partner, bytes, partner);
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
}
