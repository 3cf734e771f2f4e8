package org.smpireplay.engine.mpi;

/** Hears when a {@link Request} that it waits for completes. */
interface Waiter {
    void completed(Request request);
}
