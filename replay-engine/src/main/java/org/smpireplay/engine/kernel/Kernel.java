package org.smpireplay.engine.kernel;

/** The clock and the main loop of one simulation. Nothing here depends on hash order or on real time. */
public final class Kernel {
    /** Timers less than this far apart fire in one instant. */
    public static final double INSTANT_SECONDS = 1e-9;

    /** A hash of the delay picks one of 64 queues. A timer that would be out of order there goes into the heap. */
    private static final int QUEUE_BITS = 6;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** Most actors pause most of the time. Kept apart, they do not slow the timers that move often. */
    private final Heap<Timer> pauses = new Heap<>();

    private final TimerHeap<Timer> timers = new TimerHeap<>();
    private final TimerQueue[] queues = new TimerQueue[1 << QUEUE_BITS];
    private final RunQueue awake = new RunQueue();
    private double now;

    public Kernel() {
        for (int i = 0; i < queues.length; i++) {
            queues[i] = new TimerQueue(timers);
        }
    }

    /** Runs until nothing is left to happen. At the end of each instant, {@code settle} recomputes the rates once. */
    public void run(Runnable settle) {
        do {
            awake.resumeAll();
            settle.run();
        } while (advance());
    }

    public double now() {
        return now;
    }

    /** When the next instant will start, unless a timer is set before it. */
    public double nextTime() {
        Heap<Timer> heap = earlierHeap();
        return heap.isEmpty() ? Double.POSITIVE_INFINITY : heap.firstKey();
    }

    /** Sets or moves the timer. A time in the past means now. */
    public void schedule(Timer timer, double time) {
        timers.put(timer, notBeforeNow(time));
    }

    public void cancel(Timer timer) {
        timers.remove(timer);
    }

    /** Sets a timer that can be neither moved nor cancelled. That is cheap where many have the same delay. */
    public void scheduleAfter(Timer timer, double delaySeconds) {
        double time = notBeforeNow(now + delaySeconds);
        long hash = Double.doubleToRawLongBits(delaySeconds) * GOLDEN_RATIO;
        if (!queues[(int) (hash >>> (Long.SIZE - QUEUE_BITS))].offer(timer, time)) {
            timers.put(timer, time);
        }
    }

    /** Has an actor, which is neither awake nor paused, fire at that time. */
    public void pause(Actor actor, double untilTime) {
        pauses.add(actor, notBeforeNow(untilTime));
    }

    /** Has such an actor resume in this instant. One that is woken by another joins the end of the line. */
    public void wake(Actor actor) {
        awake.add(actor);
    }

    private double notBeforeNow(double time) {
        if (Double.isNaN(time)) {
            throw new IllegalArgumentException("a timer's time is not a number");
        }
        return time > now ? time : now;
    }

    private boolean advance() {
        Heap<Timer> heap = earlierHeap();
        if (heap.isEmpty()) {
            return false;
        }
        now = heap.firstKey();
        double end = now + INSTANT_SECONDS;
        do {
            Timer timer = heap.at(0);
            if (!(timer instanceof TimerQueue)) {
                heap.removeFirst();
            }
            timer.fire();
            heap = earlierHeap();
        } while (!heap.isEmpty() && heap.firstKey() <= end);
        return true;
    }

    private Heap<Timer> earlierHeap() {
        return pauses.startsBefore(timers) ? pauses : timers;
    }
}
