package org.smpireplay.platform;

/** Which host runs each rank. Immutable. */
public final class Placement {
    private final int[] hostByRank;
    private final String description;

    public Placement(int[] hostByRank, String description) {
        this.hostByRank = hostByRank.clone();
        this.description = description;
    }

    public int ranks() {
        return hostByRank.length;
    }

    public int host(int rank) {
        return hostByRank[rank];
    }

    /** A few words for reports, such as "block" or "hostfile hosts.txt". */
    public String description() {
        return description;
    }
}
