package org.smpireplay.engine.mpi;

import org.jspecify.annotations.Nullable;
import org.smpireplay.trace.Event;

/** One side of a message, with the envelope that it matches by. */
abstract sealed class Post extends Request permits Send, Receive {
    /** The type of a message that has none to check, such as one inside a collective. */
    static final int UNTYPED = -1;

    final Rank owner;
    /** The line of the call that posted it. */
    final long line;
    /** See {@link Contexts}. */
    final int context;
    /** The sender's world rank; on a receive it may be ANY. */
    final int source;

    final int tag;
    int type = UNTYPED;

    // Its place in a MatchQueue, while it is unmatched.
    boolean queued;
    int arrivalOrder;

    @Nullable
    Post earlier;

    @Nullable
    Post later;

    /** Its successor in an {@link OpenPosts}. */
    @Nullable
    Post nextOpen;

    Post(Rank owner, long line, int context, int source, int tag) {
        this.owner = owner;
        this.line = line;
        this.context = context;
        this.source = source;
        this.tag = tag;
    }

    final boolean matches(Post other) {
        return context == other.context
                && (source == other.source || source == Event.ANY || other.source == Event.ANY)
                && (tag == other.tag || tag == Event.ANY || other.tag == Event.ANY);
    }

    final boolean hasWildcard() {
        return source == Event.ANY || tag == Event.ANY;
    }

    /** The world rank at the other end, or ANY. */
    abstract int peer();
}
