package org.smpireplay.engine.collective.algorithm;

import org.smpireplay.trace.group.Group;

/** What an algorithm may ask of the replay that it runs in. */
public interface Context {
    /** The algorithm for a phase that is itself a collective. Its preconditions hold. */
    Algorithm choose(Operation operation, Call call);

    Nodes nodes(Group group);
}
