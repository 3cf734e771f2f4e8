package org.smpireplay.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Hands out one rank's request slots, reusing the released ones so that the numbers stay small. */
public final class RequestSlots {
    private final IntArrayList released = new IntArrayList();
    private int fresh;

    public int take() {
        return released.isEmpty() ? fresh++ : released.popInt();
    }

    /** Call this only when no later event can refer to the slot's request. */
    public void release(int slot) {
        released.push(slot);
    }
}
