package org.smpireplay.engine.kernel;

import java.util.Arrays;
import java.util.Comparator;

/** The clock and the main loop of one simulation. Nothing here depends on hash order or on real time. */
public final class Kernel {
    /** Timers less than this far apart fire in one instant. */
    public static final double INSTANT_SECONDS = 1e-9;

    private static final Comparator<Actor> BY_ORDER = (a, b) -> Integer.compare(a.order(), b.order());

    private final TimerHeap<Timer> timers = new TimerHeap<>();
    private Actor[] awake = new Actor[16];
    private int awakeCount;
    private double now;

    /** Runs until nothing is left to happen. At the end of each instant, {@code settle} recomputes the rates once. */
    public void run(Runnable settle) {
        do {
            resumeActors();
            settle.run();
        } while (advance());
    }

    public double now() {
        return now;
    }

    /** Sets or moves the timer. A time in the past means now. */
    public void schedule(Timer timer, double time) {
        if (Double.isNaN(time)) {
            throw new IllegalArgumentException("a timer's time is not a number");
        }
        timers.put(timer, time > now ? time : now);
    }

    public void cancel(Timer timer) {
        timers.remove(timer);
    }

    /** Has the actor resume in this instant. It must not be awake already. */
    public void wake(Actor actor) {
        if (awakeCount == awake.length) {
            awake = Arrays.copyOf(awake, 2 * awakeCount);
        }
        awake[awakeCount++] = actor;
    }

    private boolean advance() {
        if (timers.isEmpty()) {
            return false;
        }
        now = timers.firstKey();
        double end = now + INSTANT_SECONDS;
        do {
            timers.removeFirst().fire();
        } while (!timers.isEmpty() && timers.firstKey() <= end);
        return true;
    }

    private void resumeActors() {
        if (awakeCount > 1) {
            Arrays.sort(awake, 0, awakeCount, BY_ORDER);
        }
        // An actor may wake others, which join the end of the line.
        for (int next = 0; next < awakeCount; next++) {
            awake[next].resume();
        }
        awakeCount = 0;
    }
}
