package org.smpireplay.engine.kernel;

/** A thread of simulated control, without a thread: it runs until it has to wait, and returns. */
public abstract class Actor extends Timer {
    /** Actors that wake in one instant run by ascending order, and else as they woke. */
    protected int order;

    /** Goes on from where the actor last had to wait. */
    protected abstract void resume();
}
