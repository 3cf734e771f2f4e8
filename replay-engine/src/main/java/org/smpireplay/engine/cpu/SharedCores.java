package org.smpireplay.engine.cpu;

import org.smpireplay.engine.kernel.Kernel;
import org.smpireplay.engine.kernel.Timer;
import org.smpireplay.engine.kernel.TimerHeap;

/**
 * The cores of a host that runs more ranks than it has cores. Bursts share them equally, so all advance at one pace:
 * {@code progress} counts the seconds of a whole core that a burst running from the start would have had, and each burst
 * ends at a fixed reading of it. Starting or ending a burst takes logarithmic time.
 */
public final class SharedCores extends Timer {
    private final Kernel kernel;
    private final int cores;
    private final TimerHeap<Burst> bursts = new TimerHeap<>();
    private double progress;
    private double since;

    private static final class Burst extends Timer {
        private final Runnable whenDone;

        Burst(Runnable whenDone) {
            this.whenDone = whenDone;
        }

        @Override
        protected void fire() {
            whenDone.run();
        }
    }

    public SharedCores(Kernel kernel, int cores) {
        this.kernel = kernel;
        this.cores = cores;
    }

    /** Starts a burst that would take the given time on a core of its own. */
    public void compute(double seconds, Runnable whenDone) {
        catchUp();
        bursts.put(new Burst(whenDone), progress + seconds);
        reschedule();
    }

    @Override
    protected void fire() {
        catchUp();
        double reached = progress + Kernel.INSTANT_SECONDS * pace();
        do {
            bursts.removeFirst().fire();
        } while (!bursts.isEmpty() && bursts.firstKey() <= reached);
        reschedule();
    }

    private double pace() {
        return bursts.size() <= cores ? 1 : (double) cores / bursts.size();
    }

    private void catchUp() {
        progress = bursts.isEmpty() ? 0 : progress + (kernel.now() - since) * pace();
        since = kernel.now();
    }

    private void reschedule() {
        if (!bursts.isEmpty()) {
            kernel.schedule(this, since + (bursts.firstKey() - progress) / pace());
        }
    }
}
