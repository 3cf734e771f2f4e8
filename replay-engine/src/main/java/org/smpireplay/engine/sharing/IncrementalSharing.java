package org.smpireplay.engine.sharing;

import static org.smpireplay.engine.sharing.Resources.TOLERANCE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Kernel;

/**
 * Keeps the max-min solution up to date by local repair, on whole groups of flows.
 *
 * <p>Every {@link Bundle} of flows is either at its cap or in the {@link Bottleneck} of one of its resources. A resource
 * is <em>sound</em> if it has no flows of its own and is not overloaded, or if it is just full and its own flows have the
 * top level on it. When all are sound, that is the solution which {@link Sharing} defines. A resource whose load changes
 * in a way that may make it unsound is queued. Repairing it finds the level that fills it, takes over the foreign flows
 * above that level, lets go of its own that are capped below it, and passes the change of load on to the resources that
 * its flows cross.
 *
 * <p>Repairs in any order end: no repair yields a level below the true lowest one, so the resource with that level gets
 * it and keeps it, and the same then holds for the next. Taking low levels first means that few are repaired twice,
 * because a level depends only on lower ones.
 */
public final class IncrementalSharing extends Sharing {
    /** Beyond this the solver takes most of a replay's time. */
    private static final long COSTLY_STEPS_PER_FLOW = 400;

    /** A window of this share of a mean flow's time delays it by at most twice that share. */
    private static final double WINDOWS_SHARE_OF_A_FLOW = 0.01;

    private final @Nullable SaturationMonitor monitor;
    private final Hops hops = new Hops();
    private final Resources resources;
    private final Bundles bundles = new Bundles(this);

    private final EndTimers timers;
    private final List<Integer> moving = new ArrayList<>();
    private long steps;
    private boolean changed;

    public IncrementalSharing(Kernel kernel, IntToDoubleFunction capacities, @Nullable Meter meter) {
        this(kernel, new FlowCounts(kernel), capacities, meter);
    }

    IncrementalSharing(Kernel kernel, FlowCounts counts, IntToDoubleFunction capacities, @Nullable Meter meter) {
        super(kernel, counts);
        this.resources = new Resources(hops, capacities);
        this.timers = new EndTimers(kernel, this, hops, resources);
        this.monitor = meter == null ? null : new SaturationMonitor(meter, resources);
    }

    @Override
    void add(Flow flow) {
        counts.began();
        admit(flow);
    }

    /** Takes a flow that has been counted. */
    void admit(Flow flow) {
        changed = true;
        Bundle bundle = bundles.find(flow, hops);
        if (bundle.size == 0) {
            open(bundle, flow);
        } else {
            if (bundle.join(flow, kernel.now())) {
                timers.retime(bundle);
            }
            resize(bundle, flow, 1);
        }
    }

    @Override
    public void settle() {
        changed = false;
        while (needsRepair()) {
            repair(resources.unsound.removeFirst());
        }
        setTimers();
    }

    @Override
    public long steps() {
        return steps;
    }

    @Override
    public double usefulWindowSeconds() {
        return steps > COSTLY_STEPS_PER_FLOW * counts.begun() ? WINDOWS_SHARE_OF_A_FLOW * counts.meanSeconds() : 0;
    }

    /** Follows the flows that came and went at the levels that there are. */
    void setTimers() {
        timers.set();
        if (monitor != null) {
            monitor.report(kernel.now());
        }
    }

    /** Whether this instant needs a call of {@link #settle}. */
    boolean hasChanged() {
        return changed || timers.hasDeferred();
    }

    /** Of a resource that it has had a flow on. */
    boolean isIdle(int resource) {
        Bottleneck own = resources.bottleneck(resource);
        return resources.foreignCount(resource) == 0 && (own == null || own.isEmpty());
    }

    boolean needsRepair() {
        return !resources.unsound.isEmpty();
    }

    /** Whether the flow can run at its cap without taking anything from another. */
    boolean hasRoomFor(Flow flow) {
        for (int i = 0; i < flow.hopCount; i++) {
            int resource = flow.resource(i);
            resources.meet(resource);
            double load = resources.foreignLoad(resource) + flow.load(i) * flow.capLevel;
            if (resources.bottleneck(resource) != null || load > resources.capacity(resource) * (1 + TOLERANCE)) {
                return false;
            }
        }
        return true;
    }

    /** Ends the flows that are due in this instant. Each one's arrival may start others. */
    void endFlowsOf(Bottleneck bottleneck) {
        do {
            endFirst(bottleneck.member(0));
        } while (!bottleneck.isEmpty() && bottleneck.firstEnd() <= kernel.now() + Kernel.INSTANT_SECONDS);
    }

    void endFlowsAtCap(Bundle bundle) {
        boolean another;
        do {
            another = bundle.size > 1;
            endFirst(bundle);
        } while (another && bundle.finish <= kernel.now() + Kernel.INSTANT_SECONDS);
    }

    /** Starts a bundle where it most likely belongs: in the lowest bottleneck on its way, or else at its cap. */
    private void open(Bundle bundle, Flow flow) {
        bundle.open(flow, hops);
        int ownHop = Hops.NONE;
        Bottleneck lowest = null;
        double level = flow.capLevel;
        for (int hop = bundle.firstHop; hop < bundle.endHop; hop++) {
            resources.meet(hops.resources[hop]);
            Bottleneck bottleneck = resources.bottleneck(hops.resources[hop]);
            if (bottleneck != null && bottleneck.level <= level && !bottleneck.isEmpty()) {
                ownHop = hop;
                lowest = bottleneck;
                level = bottleneck.level;
            }
        }
        for (int hop = bundle.firstHop; hop < bundle.endHop; hop++) {
            if (hop != ownHop) {
                resources.list(hop, 0);
            }
        }
        if (lowest != null) {
            lowest.admit(bundle, ownHop);
            resources.check(lowest.resource, level);
        }
        passOn(bundle, level, level);
        bundle.setWorkLeft(flow.work, kernel.now());
        timers.retime(bundle);
    }

    private void endFirst(Bundle bundle) {
        changed = true;
        Flow flow = bundle.removeFirst();
        if (bundle.size == 0) {
            close(bundle);
        } else {
            timers.retime(bundle);
            resize(bundle, flow, -1);
        }
        counts.ended();
        flow.whenArrived.run();
    }

    private void close(Bundle bundle) {
        double level = bundle.level();
        for (int hop = bundle.firstHop; hop < bundle.endHop; hop++) {
            if (hop != bundle.ownHop) {
                resources.unlist(hop, level);
            }
            resources.check(hops.resources[hop], level);
        }
        if (monitor != null) {
            monitor.note(bundle, hops);
        }
        Bottleneck bottleneck = bundle.bottleneck;
        if (bottleneck != null) {
            bottleneck.dismiss(bundle);
            timers.markStale(bottleneck);
        }
        bundles.release(bundle);
    }

    /** Accounts for a flow that has joined the bundle (1) or left it (-1). */
    private void resize(Bundle bundle, Flow flow, int sign) {
        double level = bundle.level();
        Bottleneck bottleneck = bundle.bottleneck;
        Crossings crossings = bottleneck == null ? null : bottleneck.crossings;
        for (int i = 0; i < flow.hopCount; i++) {
            int resource = flow.resource(i);
            double load = sign * flow.load(i);
            hops.loads[bundle.firstHop + i] += load;
            if (bottleneck != null && resource == bottleneck.resource) {
                bottleneck.ownLoad += load;
                resources.check(resource, level);
            } else {
                resources.addForeign(resource, load * level, level);
                if (crossings != null) {
                    crossings.change(resource, 0, load);
                }
            }
        }
        if (monitor != null) {
            monitor.note(bundle, hops);
        }
        steps += flow.hopCount;
    }

    private void repair(int resource) {
        double level = resources.fullLevel(resource);
        Bottleneck own = resources.bottleneck(resource);
        if (own != null && level > own.lowestCap * (1 + TOLERANCE)) {
            level = releaseCapped(own, level);
        }
        if (level < Double.POSITIVE_INFINITY) {
            if (own == null) {
                own = timers.openBottleneck(resource);
            }
            if (own.isEmpty() || Math.abs(level - own.level) > level * TOLERANCE) {
                setLevel(own, level);
            }
            if (resources.ceiling(resource) > level * (1 + TOLERANCE)) {
                steps += resources.foreignCount(resource);
                resources.collectAbove(resource, level, moving);
                moveAll(own);
            }
        }
        resources.setAlarm(resource);
        if (monitor != null) {
            monitor.note(resource);
        }
    }

    /** Lets go of the members whose caps are below the full level, and returns what that then is. */
    private double releaseCapped(Bottleneck bottleneck, double fullLevel) {
        double level = fullLevel;
        while (level > bottleneck.lowestCap * (1 + TOLERANCE)) {
            bottleneck.collectCappedBelow(level, moving);
            moveAll(null);
            level = resources.fullLevel(bottleneck.resource);
        }
        return level;
    }

    private void setLevel(Bottleneck bottleneck, double level) {
        double change = level - bottleneck.level;
        bottleneck.setLevel(level, kernel.now());
        timers.levelChanged(bottleneck);
        Crossings crossings = bottleneck.crossings;
        if (crossings == null) {
            for (int i = 0; i < bottleneck.size(); i++) {
                passOn(bottleneck.member(i), change, level);
            }
            return;
        }
        crossings.passOn(resources, change, level);
        for (int i = 0; monitor != null && i < crossings.size(); i++) {
            monitor.note(crossings.resource(i));
        }
        steps += crossings.size();
    }

    /** Tells the other resources that the bundle's level has changed. */
    private void passOn(Bundle bundle, double change, double level) {
        resources.passOn(hops.resources, hops.loads, bundle.firstHop, bundle.endHop, bundle.ownHop, change, level);
        if (monitor != null) {
            monitor.note(bundle, hops);
        }
        steps += bundle.hopCount();
    }

    private void moveAll(@Nullable Bottleneck target) {
        for (int i = 0; i < moving.size(); i++) {
            move(moving.get(i), target);
        }
        moving.clear();
    }

    /** Moves the hop's bundle into the bottleneck of the hop's resource, or to its cap if that is null. */
    private void move(int hop, @Nullable Bottleneck target) {
        Bundle bundle = hops.bundles[hop];
        double oldLevel = bundle.level();
        double work = bundle.workLeft(kernel.now());
        Bottleneck source = bundle.bottleneck;
        if (source != null) {
            resources.list(bundle.ownHop, oldLevel);
            source.dismiss(bundle);
            timers.markStale(source);
        } else {
            kernel.cancel(bundle);
        }
        if (target != null) {
            resources.unlist(hop, oldLevel);
            target.admit(bundle, hop);
        }
        bundle.setWorkLeft(work, kernel.now());
        timers.retime(bundle);
        double level = bundle.level();
        passOn(bundle, level - oldLevel, level);
    }
}
