package org.smpireplay.platform.topology;

import java.util.function.IntFunction;

/** Where a topology gets its links from. Names are made on demand, and gain the cluster's name in front. */
public interface Wiring {
    /** The cluster's ordinary cable. */
    LinkType cable();

    /** What the links of the node at this position are called after. */
    String nodeLabel(int position);

    Cables add(long count, LinkType type, IntFunction<String> name);

    /** One limiter each for so many nodes or switches, or {@link Cables#ABSENT} if the cluster has none. */
    Cables addLimiters(long count, IntFunction<String> owner);
}
