package org.smpireplay.engine.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Timers that were set in the order of their times, as those with one delay are. They wait in a ring, and the queue
 * stands in the heap for all of them, so that neither setting nor firing one costs more when there are millions.
 */
final class TimerQueue extends Timer {
    private final TimerHeap<Timer> heap;
    private double[] times = new double[4];
    private @Nullable Timer[] timers = new Timer[4];
    private int first;
    private int size;
    private double lastTime;

    TimerQueue(TimerHeap<Timer> heap) {
        this.heap = heap;
    }

    /** Takes the timer, unless a later one is here. */
    boolean offer(Timer timer, double time) {
        if (size == 0) {
            heap.put(this, time);
        } else if (time < lastTime) {
            return false;
        } else if (size == times.length) {
            grow();
        }
        int place = (first + size++) & (times.length - 1);
        times[place] = lastTime = time;
        timers[place] = timer;
        return true;
    }

    /** Fires the first timer. Unlike other timers, a queue is still in the heap then, as it mostly stays there. */
    @Override
    @SuppressWarnings("NullAway") // a queue is in the heap only while it has a timer
    protected void fire() {
        Timer timer = timers[first];
        double time = times[first];
        timers[first] = null;
        first = (first + 1) & (times.length - 1);
        if (--size == 0) {
            heap.remove(this);
        } else if (times[first] != time) {
            heap.put(this, times[first]);
        }
        timer.fire();
    }

    private void grow() {
        double[] moreTimes = new double[2 * size];
        Timer[] moreTimers = new Timer[2 * size];
        for (int i = 0; i < size; i++) {
            moreTimes[i] = times[(first + i) & (size - 1)];
            moreTimers[i] = timers[(first + i) & (size - 1)];
        }
        times = moreTimes;
        timers = moreTimers;
        first = 0;
    }
}
