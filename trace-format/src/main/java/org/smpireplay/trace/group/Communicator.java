package org.smpireplay.trace.group;

import org.jspecify.annotations.Nullable;

/** A group with a matching context of its own. The name is the one that messages use. */
public record Communicator(
        String name, Group group, @Nullable Topology topology) {
    public int size() {
        return group.size();
    }
}
