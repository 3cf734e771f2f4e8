package org.smpireplay.engine.sharing;

import static org.smpireplay.engine.sharing.Resource.TOLERANCE;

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
    private final Resources resources;
    private final Bundles bundles = new Bundles(this);

    private final RepairQueue unsound = new RepairQueue();
    private final EndTimers timers;
    private final List<Hop> moving = new ArrayList<>();
    private long steps;
    private boolean changed;

    public IncrementalSharing(Kernel kernel, int resourceCount, IntToDoubleFunction capacities, @Nullable Meter meter) {
        this(kernel, new FlowCounts(kernel), resourceCount, capacities, meter);
    }

    IncrementalSharing(
            Kernel kernel, FlowCounts counts, int resourceCount, IntToDoubleFunction capacities, @Nullable Meter meter) {
        super(kernel, counts);
        this.timers = new EndTimers(kernel, this);
        this.resources = new Resources(resourceCount, capacities);
        this.monitor = meter == null ? null : new SaturationMonitor(meter, resourceCount);
    }

    @Override
    void add(Flow flow) {
        counts.began();
        admit(flow);
    }

    /** Takes a flow that has been counted. */
    void admit(Flow flow) {
        changed = true;
        Bundle bundle = bundles.find(flow);
        if (bundle.size == 0) {
            open(bundle, flow);
        } else {
            if (bundle.join(flow, kernel.now())) {
                timers.retime(bundle);
            }
            resize(bundle, 1);
        }
    }

    @Override
    public void settle() {
        changed = false;
        for (Resource resource = unsound.next(); resource != null; resource = unsound.next()) {
            repair(resource);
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

    boolean isIdle(int id) {
        Resource resource = resources.get(id);
        return resource.foreignCount() == 0 && (resource.bottleneck == null || resource.bottleneck.isEmpty());
    }

    boolean needsRepair() {
        return !unsound.isEmpty();
    }

    /** Whether the flow can run at its cap without taking anything from another. */
    boolean hasRoomFor(Flow flow) {
        for (int i = 0; i < flow.hopCount; i++) {
            Resource resource = resources.get(flow.resource(i));
            double load = resource.foreignLoad + flow.load(i) * flow.capLevel;
            if (resource.bottleneck != null || load > resource.capacity * (1 + TOLERANCE)) {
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
        bundle.open(flow);
        Hop[] hops = bundle.hops;
        Hop ownHop = null;
        Bottleneck lowest = null;
        double level = flow.capLevel;
        for (int i = 0; i < flow.hopCount; i++) {
            Hop hop = hops[i];
            hop.resource = resources.get(flow.resource(i));
            hop.load = flow.load(i);
            Bottleneck bottleneck = hop.resource.bottleneck;
            if (bottleneck != null && bottleneck.level <= level && !bottleneck.isEmpty()) {
                ownHop = hop;
                lowest = bottleneck;
                level = bottleneck.level;
            }
        }
        for (int i = 0; i < flow.hopCount; i++) {
            Hop hop = hops[i];
            if (hop != ownHop) {
                hop.resource.list(hop);
                addForeign(hop.resource, hop.load * level, level);
            }
        }
        steps += flow.hopCount;
        if (lowest != null && ownHop != null) {
            lowest.admit(ownHop);
            check(ownHop.resource, level);
        }
        bundle.setWorkLeft(flow.work, kernel.now());
        timers.retime(bundle);
    }

    private void endFirst(Bundle bundle) {
        changed = true;
        Runnable arrival = bundle.removeFirst();
        if (bundle.size == 0) {
            close(bundle);
        } else {
            timers.retime(bundle);
            resize(bundle, -1);
        }
        counts.ended();
        arrival.run();
    }

    private void close(Bundle bundle) {
        double level = bundle.level();
        Hop[] hops = bundle.hops;
        Hop ownHop = bundle.ownHop;
        for (int i = 0; i < bundle.hopCount; i++) {
            Hop hop = hops[i];
            if (hop != ownHop) {
                hop.resource.unlist(hop, hop.load * level);
            }
            check(hop.resource, level);
        }
        Bottleneck bottleneck = bundle.bottleneck;
        if (bottleneck != null && ownHop != null) {
            bottleneck.dismiss(bundle, ownHop, 1);
            timers.markStale(bottleneck);
        }
        bundles.release(bundle);
    }

    /** Accounts for so many more flows in the bundle. */
    private void resize(Bundle bundle, int flows) {
        double level = bundle.level();
        Bottleneck bottleneck = bundle.bottleneck;
        if (bottleneck != null && bundle.ownHop != null) {
            bottleneck.resize(bundle, bundle.ownHop, flows);
            check(bottleneck.resource, level);
        }
        passOn(bundle, flows * level, level);
    }

    private void repair(Resource resource) {
        double level = resource.fullLevel();
        Bottleneck own = resource.bottleneck;
        while (own != null && level > own.lowestCap * (1 + TOLERANCE)) {
            own.collectCappedBelow(level, moving);
            moveAll(null);
            level = resource.fullLevel();
        }
        if (level < Double.POSITIVE_INFINITY) {
            if (own == null) {
                own = timers.openBottleneck(resource);
            }
            if (own.isEmpty() || Math.abs(level - own.level) > level * TOLERANCE) {
                setLevel(own, level);
            }
            if (resource.ceiling > level * (1 + TOLERANCE)) {
                steps += resource.foreignCount();
                resource.collectAbove(level, moving);
                moveAll(own);
            }
        }
        resource.setAlarm();
        if (monitor != null) {
            monitor.note(resource);
        }
    }

    private void setLevel(Bottleneck bottleneck, double level) {
        double change = level - bottleneck.level;
        bottleneck.setLevel(level, kernel.now());
        timers.levelChanged(bottleneck);
        Crossings crossings = bottleneck.crossings;
        if (crossings == null) {
            for (int i = 0; i < bottleneck.size(); i++) {
                Bundle bundle = bottleneck.member(i);
                passOn(bundle, change * bundle.size, level);
            }
        } else {
            passOn(crossings, change, level);
        }
    }

    /** Tells the other resources that the sum of the levels of the bundle's flows has changed. */
    private void passOn(Bundle bundle, double change, double level) {
        Hop[] hops = bundle.hops;
        Hop ownHop = bundle.ownHop;
        int count = bundle.hopCount;
        for (int i = 0; i < count; i++) {
            Hop hop = hops[i];
            if (hop != ownHop) {
                addForeign(hop.resource, hop.load * change, level);
            }
        }
        steps += count;
    }

    private void passOn(Crossings crossings, double change, double level) {
        int count = crossings.size();
        int alarms = crossings.passOn(change, level);
        for (int i = 0; i < alarms; i++) {
            unsound.add(crossings.alarmed(i), level);
        }
        for (int i = 0; monitor != null && i < count; i++) {
            monitor.note(crossings.resource(i));
        }
        steps += count;
    }

    private void moveAll(@Nullable Bottleneck target) {
        for (int i = 0; i < moving.size(); i++) {
            move(moving.get(i), target);
        }
        moving.clear();
    }

    /** Moves the hop's bundle into the bottleneck of the hop's resource, or to its cap if that is null. */
    private void move(Hop hop, @Nullable Bottleneck target) {
        Bundle bundle = hop.bundle;
        double oldLevel = bundle.level();
        double work = bundle.workLeft(kernel.now());
        Bottleneck source = bundle.bottleneck;
        Hop oldHop = bundle.ownHop;
        if (source != null && oldHop != null) {
            source.dismiss(bundle, oldHop, bundle.size);
            timers.markStale(source);
            oldHop.resource.list(oldHop);
            oldHop.resource.foreignLoad += oldHop.load * bundle.size * oldLevel;
        } else {
            kernel.cancel(bundle);
        }
        if (target != null) {
            hop.resource.unlist(hop, hop.load * bundle.size * oldLevel);
            target.admit(hop);
        }
        bundle.setWorkLeft(work, kernel.now());
        timers.retime(bundle);
        double level = bundle.level();
        passOn(bundle, (level - oldLevel) * bundle.size, level);
    }

    private void addForeign(Resource resource, double load, double level) {
        resource.foreignLoad += load;
        if (level > resource.ceiling) {
            resource.ceiling = level;
        }
        check(resource, level);
    }

    /** Queues the resource if it may be unsound, after a change to flows at the given level. */
    private void check(Resource resource, double level) {
        if (monitor != null) {
            monitor.note(resource);
        }
        if (resource.foreignLoad > resource.alarmLoad) {
            unsound.add(resource, level);
        }
    }
}
