package org.smpireplay.engine.collective.algorithm;

import org.jspecify.annotations.Nullable;

/**
 * One rank's arguments to one collective.
 *
 * @param count the elements of this rank's own block, or of the whole message of a broadcast or reduction
 * @param listed each peer's block, where the call lists them
 */
public record Call(
        Context context,
        Team team,
        int root,
        long count,
        long elementBytes,
        @Nullable Blocks listed,
        boolean commutative,
        boolean blocking) {

    long bytes() {
        return count * elementBytes;
    }

    /** A block for each rank of the team. */
    Blocks blocks() {
        return listed != null ? listed : copies();
    }

    /** The calling rank's own block, for every peer. */
    Blocks copies() {
        return Blocks.equal(team.size(), bytes());
    }

    /** The mean size of a rank's block, rounded down. */
    public long meanBytes() {
        return listed != null ? listed.totalBytes() / team.size() : bytes();
    }

    /** The size of all the ranks' blocks together. */
    public long totalBytes() {
        return blocks().totalBytes();
    }

    /** The elements of the vector that a reduction combines. */
    public long elements() {
        return listed != null && elementBytes > 0 ? listed.totalBytes() / elementBytes : count;
    }

    /** The team, renumbered so that the root is 0. */
    Team rooted() {
        return team.from(root);
    }

    Nodes nodes() {
        return context.nodes(team.group());
    }

    /** The same message on another team, or with another root. */
    Call on(Team otherTeam, int otherRoot) {
        return new Call(context, otherTeam, otherRoot, count, elementBytes, null, commutative, blocking);
    }

    /** The same call with another message. */
    Call resized(long otherCount, long otherElementBytes) {
        return new Call(context, team, root, otherCount, otherElementBytes, null, commutative, blocking);
    }

    /** The same call with a block of its own size for each rank. */
    Call listing(Blocks blocks) {
        return new Call(context, team, root, blocks.bytes(team.rank()), 1, blocks, commutative, blocking);
    }

    /** The same call with the sizes that another rank gave. */
    public Call sizedAs(Call other) {
        long own = other.listed != null && other.elementBytes > 0
                ? other.listed.bytes(team.rank()) / other.elementBytes
                : other.count;
        return new Call(context, team, root, own, other.elementBytes, other.listed, commutative, blocking);
    }

    /** Runs as a phase of another algorithm, with whatever the user's choice gives for that operation. */
    void runAs(Operation operation) {
        context.choose(operation, this).plan(this);
    }
}
