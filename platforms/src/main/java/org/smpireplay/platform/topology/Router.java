package org.smpireplay.platform.topology;

import org.smpireplay.platform.Route;

/** Appends routes between the positions of one cluster. Immutable, and allocates nothing. */
public interface Router {
    void route(int source, int destination, Route route);

    /** The way to the point where the cluster meets the rest of the platform. */
    void toGateway(int source, Route route);

    void fromGateway(int destination, Route route);
}
