package org.smpireplay.engine.sharing;

import org.jspecify.annotations.Nullable;

/** One flow's use of one link. It is listed in a {@link Crossing}, or with the link's loose hops. */
final class Hop {
    Flow flow;
    Link link;
    /** Bytes a second for each unit of the flow's level. */
    double load;

    @Nullable
    Hop nextOfFlow;

    @Nullable
    Crossing crossing;

    @Nullable
    Hop previous;

    @Nullable
    Hop next;

    Hop(Flow flow, Link link) {
        this.flow = flow;
        this.link = link;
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
