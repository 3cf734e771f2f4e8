package org.smpireplay.engine.kernel;

import java.util.Arrays;

/**
 * Timers by ascending key, in a four-way heap. Invariant: no key is below its parent's, and each timer's {@code
 * heapIndex} is its place here, so that it can be moved or removed in logarithmic time. The keys have their own array,
 * so that comparing touches no timer.
 */
public final class TimerHeap<T extends Timer> {
    private double[] keys = new double[4];
    private Timer[] timers = new Timer[4];
    private int size;

    public boolean isEmpty() {
        return size == 0;
    }

    public int size() {
        return size;
    }

    /** The least key. The heap must not be empty. */
    public double firstKey() {
        return keys[0];
    }

    /** The timer at a place from 0 up to the size. The one at 0 has the least key; the rest are in no useful order. */
    @SuppressWarnings("unchecked")
    public T at(int index) {
        return (T) timers[index];
    }

    /** Adds the timer, or moves it if it is here already. */
    public void put(T timer, double key) {
        int index = timer.heapIndex;
        if (index == Timer.IDLE) {
            if (size == keys.length) {
                keys = Arrays.copyOf(keys, 2 * size);
                timers = Arrays.copyOf(timers, 2 * size);
            }
            siftUp(size++, timer, key);
        } else {
            replace(index, timer, key);
        }
    }

    public T removeFirst() {
        T first = at(0);
        remove(first);
        return first;
    }

    /** Takes the timer out, unless it is idle. */
    @SuppressWarnings("NullAway") // places from the size up are never read
    public void remove(T timer) {
        int index = timer.heapIndex;
        if (index == Timer.IDLE) {
            return;
        }
        timer.heapIndex = Timer.IDLE;
        Timer last = timers[--size];
        timers[size] = null;
        if (index < size) {
            replace(index, last, keys[size]);
        }
    }

    private void replace(int index, Timer timer, double key) {
        if (key < keys[index]) {
            siftUp(index, timer, key);
        } else {
            siftDown(index, timer, key);
        }
    }

    private void siftUp(int index, Timer timer, double key) {
        while (index > 0) {
            int parent = (index - 1) >> 2;
            if (keys[parent] <= key) {
                break;
            }
            place(index, timers[parent], keys[parent]);
            index = parent;
        }
        place(index, timer, key);
    }

    private void siftDown(int index, Timer timer, double key) {
        double[] keys = this.keys;
        for (int child = 4 * index + 1; child < size; child = 4 * index + 1) {
            int least = child;
            double leastKey = keys[child];
            for (int end = Math.min(child + 4, size); ++child < end; ) {
                if (keys[child] < leastKey) {
                    least = child;
                    leastKey = keys[child];
                }
            }
            if (key <= leastKey) {
                break;
            }
            place(index, timers[least], leastKey);
            index = least;
        }
        place(index, timer, key);
    }

    private void place(int index, Timer timer, double key) {
        keys[index] = key;
        timers[index] = timer;
        timer.heapIndex = index;
    }
}
