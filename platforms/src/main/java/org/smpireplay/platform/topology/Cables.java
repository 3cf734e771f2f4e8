package org.smpireplay.platform.topology;

import org.smpireplay.platform.Route;

/** Consecutive links, seen as cables that have two directions. Both are the same link unless the cables are duplex. */
public record Cables(int firstLink, int linksPerCable) {
    /** Optional links that the platform does not have. They add nothing to a route. */
    public static final Cables ABSENT = new Cables(-1, 0);

    public int up(int cable) {
        return firstLink + cable * linksPerCable;
    }

    public int down(int cable) {
        return up(cable) + linksPerCable - 1;
    }

    public boolean isPresent() {
        return linksPerCable > 0;
    }

    public void addUp(int cable, Route route) {
        if (isPresent()) {
            route.add(up(cable));
        }
    }

    void addDown(int cable, Route route) {
        if (isPresent()) {
            route.add(down(cable));
        }
    }
}
