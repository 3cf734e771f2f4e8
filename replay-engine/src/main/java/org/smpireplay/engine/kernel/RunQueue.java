package org.smpireplay.engine.kernel;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The actors that are awake. They resume by ascending order, then as they woke; those that they wake come last. */
final class RunQueue {
    /** Most instants wake a few actors, and then the library's sort would cost more to compile than it saves. */
    private static final int LONGEST_INSERTION_SORT = 64;

    private @Nullable Actor[] actors = new Actor[16];
    /** An actor's order in the high half, and its place in {@code actors} in the low. */
    private long[] turns = new long[16];

    private int size;

    void add(Actor actor) {
        if (size == actors.length) {
            actors = Arrays.copyOf(actors, 2 * size);
            turns = Arrays.copyOf(turns, 2 * size);
        }
        actors[size] = actor;
        turns[size] = (long) actor.order << Integer.SIZE | size;
        size++;
    }

    @SuppressWarnings("NullAway") // each turn has its actor
    void resumeAll() {
        if (size > 1) {
            sort();
        }
        for (int i = 0; i < size; i++) {
            int place = (int) turns[i];
            Actor actor = actors[place];
            actors[place] = null;
            actor.resume();
        }
        size = 0;
    }

    private void sort() {
        if (size > LONGEST_INSERTION_SORT) {
            Arrays.sort(turns, 0, size);
            return;
        }
        for (int i = 1; i < size; i++) {
            long turn = turns[i];
            int place = i;
            for (; place > 0 && turns[place - 1] > turn; place--) {
                turns[place] = turns[place - 1];
            }
            turns[place] = turn;
        }
    }
}
