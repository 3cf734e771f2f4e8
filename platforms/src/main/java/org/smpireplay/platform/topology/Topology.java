package org.smpireplay.platform.topology;

/** The shape of a cluster's network. Nodes take its positions in order, and may leave the last ones empty. */
public interface Topology {
    /** How many nodes fit. */
    int positions();

    Router wire(Wiring wiring);

    /** A few words for people. */
    String summary();

    /** The most cables on a route between two nodes when every position is taken. */
    int diameter();

    /** The bandwidth, one way, across the narrowest of the shape's natural cuts into halves. */
    double bisectionBytesPerSecond(double cableBytesPerSecond);
}
