package org.smpireplay.engine.kernel;

import java.util.Arrays;

/**
 * Timers by ascending key, in a four-way heap. Invariant: no key is below its parent's, and each timer's {@code
 * heapIndex} is its place here, so that it can be moved or removed in logarithmic time. The keys have their own array,
 * so that comparing touches no timer. Keys are not negative, and are kept as their bits, which sort alike and let the
 * least child be picked by arithmetic: a branch there would be mispredicted half the time. Places from the size up hold
 * the greatest key, so that every parent has four children to compare.
 */
public final class TimerHeap<T extends Timer> {
    private static final long VACANT = Long.MAX_VALUE;

    private long[] keys = {VACANT, VACANT, VACANT, VACANT, VACANT};
    private Timer[] timers = new Timer[keys.length];
    private int size;

    public boolean isEmpty() {
        return size == 0;
    }

    public int size() {
        return size;
    }

    /** The least key. The heap must not be empty. */
    public double firstKey() {
        return Double.longBitsToDouble(keys[0]);
    }

    /** Whether this heap has a key below all of the other's. */
    boolean startsBefore(TimerHeap<?> other) {
        return keys[0] < other.keys[0];
    }

    /** The timer at a place from 0 up to the size. The one at 0 has the least key; the rest are in no useful order. */
    @SuppressWarnings("unchecked")
    public T at(int index) {
        return (T) timers[index];
    }

    /** Adds the timer, or moves it if it is here already. A negative value counts as 0. */
    public void put(T timer, double value) {
        long key = value > 0 ? Double.doubleToRawLongBits(value) : 0;
        int index = timer.heapIndex;
        if (index == Timer.IDLE) {
            if (size == keys.length) {
                grow();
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
        long key = keys[size];
        timers[size] = null;
        keys[size] = VACANT;
        if (index < size) {
            replace(index, last, key);
        }
    }

    /** The length stays one more than a multiple of four. */
    private void grow() {
        keys = Arrays.copyOf(keys, 2 * size - 1);
        timers = Arrays.copyOf(timers, keys.length);
        Arrays.fill(keys, size, keys.length, VACANT);
    }

    private void replace(int index, Timer timer, long key) {
        if (key < keys[index]) {
            siftUp(index, timer, key);
        } else {
            siftDown(index, timer, key);
        }
    }

    private void siftUp(int index, Timer timer, long key) {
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

    private void siftDown(int index, Timer timer, long key) {
        long[] keys = this.keys;
        for (int child = 4 * index + 1; child < size; child = 4 * index + 1) {
            int left = child + isLess(keys[child + 1], keys[child]);
            int right = child + 2 + isLess(keys[child + 3], keys[child + 2]);
            int least = left + (right - left) * isLess(keys[right], keys[left]);
            long leastKey = keys[least];
            if (key <= leastKey) {
                break;
            }
            place(index, timers[least], leastKey);
            index = least;
        }
        place(index, timer, key);
    }

    /** 1 or 0. */
    private static int isLess(long a, long b) {
        return (int) ((a - b) >>> (Long.SIZE - 1));
    }

    private void place(int index, Timer timer, long key) {
        keys[index] = key;
        timers[index] = timer;
        timer.heapIndex = index;
    }
}
