package org.smpireplay.engine.mpi;

/** Numbers the matching contexts: two for each communicator, and two for each window. */
final class Contexts {
    private Contexts() {}

    static int pointToPoint(int communicator) {
        return 2 * communicator;
    }

    /** Here the tag is the collective's number on its communicator. */
    static int collective(int communicator) {
        return 2 * communicator + 1;
    }

    static int window(int window) {
        return -1 - 2 * window;
    }

    /** Here the tag is the barrier's number on its window. */
    static int fence(int window) {
        return -2 - 2 * window;
    }

    static boolean isPointToPoint(int context) {
        return context >= 0 && context % 2 == 0;
    }

    /** The communicator of a context that is not a window's. */
    static int communicator(int context) {
        return context / 2;
    }
}
