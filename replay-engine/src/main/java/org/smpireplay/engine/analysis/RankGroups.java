package org.smpireplay.engine.analysis;

/** Cuts the ranks into runs of equal length, so that a picture or a table of them stays small. The last may be short. */
public record RankGroups(int ranks, int ranksPerGroup) {
    public static RankGroups atMost(int groups, int ranks) {
        return new RankGroups(ranks, (ranks - 1) / groups + 1);
    }

    public int count() {
        return of(ranks - 1) + 1;
    }

    /** The rank's group. */
    public int of(int rank) {
        return rank / ranksPerGroup;
    }

    public int size(int group) {
        return Math.min(ranksPerGroup, ranks - group * ranksPerGroup);
    }
}
