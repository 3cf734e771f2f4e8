package org.smpireplay.engine.collective;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import org.smpireplay.engine.collective.algorithm.Call;

/** The first rank's arguments to each collective on one communicator, kept until the last rank has entered it. */
final class FirstCallers {
    private static final class Entry {
        final Call call;
        int callers;

        Entry(Call call) {
            this.call = call;
        }
    }

    private final int[] enteredByRank;
    private final Int2ObjectOpenHashMap<Entry> byNumber = new Int2ObjectOpenHashMap<>(2);

    FirstCallers(int ranks) {
        enteredByRank = new int[ranks];
    }

    /** Notes a rank's next call, and returns that call as the first rank made it. */
    Call enter(Call call) {
        int number = enteredByRank[call.team().rank()]++;
        Entry entry = byNumber.get(number);
        if (entry == null) {
            entry = new Entry(call);
            byNumber.put(number, entry);
        }
        if (++entry.callers == enteredByRank.length) {
            byNumber.remove(number);
        }
        return entry.call;
    }
}
