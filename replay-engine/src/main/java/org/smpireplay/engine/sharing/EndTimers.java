package org.smpireplay.engine.sharing;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Kernel;
import org.smpireplay.engine.kernel.TimerHeap;

/**
 * Keeps the kernel's timers at the flows' next ends: one for each bottleneck, and one for each bundle at its cap. An end
 * may move many times in an instant, so it is only marked as stale until {@link #set}.
 *
 * <p>In dense traffic a lasting bottleneck gets dozens of slightly different levels between two of its ends. So its timer
 * is <em>deferred</em>: it waits here, under a time before which the end cannot come unless the level rises by more than
 * a margin, and goes to the kernel only when the clock is about to reach that time.
 */
final class EndTimers {
    private static final double MARGIN = 1 + 1.0 / 32;

    private final Kernel kernel;
    private final TimerHeap<Bottleneck> deferred = new TimerHeap<>();
    private final IncrementalSharing sharing;
    private final Hops hops;
    private final Resources resources;
    private final List<Bottleneck> staleBottlenecks = new ArrayList<>();
    private final List<Bundle> staleBundles = new ArrayList<>();
    private @Nullable Bottleneck firstSpare;

    EndTimers(Kernel kernel, IncrementalSharing sharing, Hops hops, Resources resources) {
        this.hops = hops;
        this.resources = resources;
        this.kernel = kernel;
        this.sharing = sharing;
    }

    /** Gives the resource an empty bottleneck, which it loses if that is empty when the timers are set. */
    Bottleneck openBottleneck(int resource) {
        Bottleneck bottleneck = firstSpare == null ? new Bottleneck(sharing, hops) : firstSpare;
        firstSpare = bottleneck.nextSpare;
        bottleneck.resource = resource;
        resources.setBottleneck(resource, bottleneck);
        return bottleneck;
    }

    /** The bundle's first flow has a new end. */
    void retime(Bundle bundle) {
        Bottleneck bottleneck = bundle.bottleneck;
        if (bottleneck != null) {
            bottleneck.reorder(bundle);
            markStale(bottleneck);
        } else if (!bundle.stale) {
            bundle.stale = true;
            staleBundles.add(bundle);
        }
    }

    void levelChanged(Bottleneck bottleneck) {
        if (bottleneck.level > bottleneck.deferredUpToLevel) {
            markStale(bottleneck);
        }
    }

    void markStale(Bottleneck bottleneck) {
        if (!bottleneck.stale) {
            bottleneck.stale = true;
            staleBottlenecks.add(bottleneck);
        }
    }

    boolean hasDeferred() {
        return !deferred.isEmpty();
    }

    void set() {
        for (int i = 0; i < staleBottlenecks.size(); i++) {
            set(staleBottlenecks.get(i));
        }
        staleBottlenecks.clear();
        for (int i = 0; i < staleBundles.size(); i++) {
            Bundle bundle = staleBundles.get(i);
            bundle.stale = false;
            if (bundle.size > 0 && bundle.bottleneck == null) {
                kernel.schedule(bundle, bundle.finish);
            }
        }
        staleBundles.clear();
        while (!deferred.isEmpty() && deferred.firstKey() <= kernel.nextTime() + Kernel.INSTANT_SECONDS) {
            schedule(deferred.at(0));
        }
    }

    private void set(Bottleneck bottleneck) {
        bottleneck.stale = false;
        if (bottleneck.isEmpty()) {
            stopDeferring(bottleneck);
            kernel.cancel(bottleneck);
            resources.setBottleneck(bottleneck.resource, null);
            bottleneck.nextSpare = firstSpare;
            firstSpare = bottleneck;
        } else if (bottleneck.crossings == null || (bottleneck.isSet() && bottleneck.deferredUpToLevel == 0)) {
            schedule(bottleneck);
        } else {
            bottleneck.deferredUpToLevel = bottleneck.level * MARGIN;
            deferred.put(bottleneck, kernel.now() + (bottleneck.firstEnd() - kernel.now()) / MARGIN);
        }
    }

    private void schedule(Bottleneck bottleneck) {
        stopDeferring(bottleneck);
        kernel.schedule(bottleneck, bottleneck.firstEnd());
    }

    private void stopDeferring(Bottleneck bottleneck) {
        if (bottleneck.deferredUpToLevel > 0) {
            bottleneck.deferredUpToLevel = 0;
            deferred.remove(bottleneck);
        }
    }
}
