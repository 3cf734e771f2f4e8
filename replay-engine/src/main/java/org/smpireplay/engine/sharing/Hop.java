package org.smpireplay.engine.sharing;

import org.jspecify.annotations.Nullable;

/** One flow's use of one link. It is listed in a {@link Crossing}, or with the link's capped flows. */
final class Hop {
    final Flow flow;
    final Link link;
    /** Bytes a second for each unit of the flow's level. */
    final double load;

    final @Nullable Hop nextOfFlow;

    @Nullable
    Crossing crossing;

    @Nullable
    Hop previous;

    @Nullable
    Hop next;

    Hop(Flow flow, Link link, double load, @Nullable Hop nextOfFlow) {
        this.flow = flow;
        this.link = link;
        this.load = load;
        this.nextOfFlow = nextOfFlow;
    }

    /** Goes in front of a list, and returns the list's new head. */
    Hop pushOnto(@Nullable Hop head) {
        previous = null;
        next = head;
        if (head != null) {
            head.previous = this;
        }
        return this;
    }

    /** Leaves a list, and returns the list's new head. */
    @Nullable
    Hop removeFrom(@Nullable Hop head) {
        if (next != null) {
            next.previous = previous;
        }
        if (previous == null) {
            return next;
        }
        previous.next = next;
        return head;
    }
}
