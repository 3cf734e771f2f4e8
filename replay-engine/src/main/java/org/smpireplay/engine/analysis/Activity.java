package org.smpireplay.engine.analysis;

/**
 * What a rank spends time on: computing, or one MPI call. A replay has one instance of each.
 *
 * @param id small, and in order of first use
 * @param label such as {@code compute}, {@code isend} or {@code finalize}
 */
public record Activity(int id, String label, Kind kind) {
    /** Activities that a picture shows alike. */
    public enum Kind {
        COMPUTE,
        /** Messages, their requests, and one-sided calls. */
        POINT_TO_POINT,
        COLLECTIVE,
        /** Sleep, and calls that have no model. */
        OTHER
    }

    boolean isCommunication() {
        return kind == Kind.POINT_TO_POINT || kind == Kind.COLLECTIVE;
    }
}
