package org.smpireplay.platform;

import java.util.List;

/** Hosts and links, each numbered from 0, and the routes between hosts. Immutable, so that threads can share it. */
public interface Machine {
    int hostCount();

    String hostName(int host);

    /** The host of that name, or -1. */
    default int findHost(String name) {
        for (int host = 0; host < hostCount(); host++) {
            if (hostName(host).equals(name)) {
                return host;
            }
        }
        return -1;
    }

    /** Whether the platform leaves the host's route to itself empty, so that the default loopback stands in. */
    default boolean lacksLoopback(int host) {
        return false;
    }

    int cores(int host);

    /** The speed of each of the host's cores. */
    double speedFlops(int host);

    /** The host's own properties, some of which override settings. */
    List<Property> hostProperties(int host);

    int linkCount();

    String linkName(int link);

    /** Above 0, and finite. */
    double bandwidthBytesPerSecond(int link);

    double latencySeconds(int link);

    /** Whether every flow may use the link's whole bandwidth, however many there are. */
    boolean isFatpipe(int link);

    /**
     * Replaces the route's contents with the way between two hosts, which may be the same one. The route is empty where
     * a Full zone declares none.
     *
     * @throws PlatformException if the platform has no way between them
     */
    void route(int source, int destination, Route route);
}
