package org.smpireplay.engine.analysis;

import org.jspecify.annotations.Nullable;

/**
 * A stretch of work that could start only when the previous one ended. Links point into the past, so a chain that can
 * no longer become critical is garbage. A class and not a record, whose methods would recurse along the chain.
 */
final class Segment {
    final @Nullable Segment previous;
    final double endSeconds;
    /** The call that did the work, or that set the message off. */
    final Site site;
    /** Null for work on the rank's own core. */
    final @Nullable Message message;

    Segment(@Nullable Segment previous, double endSeconds, Site site, @Nullable Message message) {
        this.previous = previous;
        this.endSeconds = endSeconds;
        this.site = site;
        this.message = message;
    }

    double startSeconds() {
        if (message != null) {
            return message.departureSeconds();
        }
        return previous == null ? 0 : previous.endSeconds;
    }
}
