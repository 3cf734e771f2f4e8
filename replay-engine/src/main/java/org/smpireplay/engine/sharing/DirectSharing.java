package org.smpireplay.engine.sharing;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Kernel;

/**
 * Solves each small {@link Component} again whenever it changes, and hands those that grow too large to an {@link
 * IncrementalSharing}. Most flows meet only a few others, and then solving is cheaper than keeping a solution repairable.
 *
 * <p>Invariant: the flows of a link are all in one component, or all with the incremental solver. That keeps a link until
 * it is idle, and with it takes every component that a new flow joins to that link.
 */
public final class DirectSharing extends Sharing {
    /** Solving from scratch takes up to the square of a flow's links, and of a component's contended ones. */
    private static final int MOST_LINKS = 64;

    private final IncrementalSharing incremental;
    private final Claims claims;
    private final Filling filling;
    private final @Nullable Meter meter;

    /** By id. */
    private @Nullable Component[] components = new Component[16];

    private int componentCount;
    private @Nullable Component firstSpare;
    private @Nullable Component firstStale;

    // The flows that began in this instant. They wait for its end, so that no flow moves while its own end is due.
    private @Nullable Flow firstNew;
    private @Nullable Flow lastNew;
    private long steps;

    public DirectSharing(Kernel kernel, IntToDoubleFunction capacities, @Nullable Meter meter) {
        super(kernel, new FlowCounts(kernel));
        this.incremental = new IncrementalSharing(kernel, counts, capacities, meter);
        this.claims = new Claims(capacities);
        this.filling = new Filling(claims);
        this.meter = meter;
    }

    @Override
    void add(Flow flow) {
        counts.began();
        if (lastNew == null) {
            firstNew = flow;
        } else {
            lastNew.next = flow;
        }
        lastNew = flow;
    }

    @Override
    public void settle() {
        if (firstNew != null) {
            admitNew();
        }
        if (incremental.hasChanged()) {
            incremental.settle();
        }
        for (Component component = firstStale; component != null; component = firstStale) {
            firstStale = component.next;
            solve(component);
        }
    }

    @Override
    public long steps() {
        return steps + incremental.steps();
    }

    @Override
    public double usefulWindowSeconds() {
        return incremental.usefulWindowSeconds();
    }

    /** Ends the flows that are due in this instant. Each one's arrival may start others. */
    void endFlowsOf(Component component) {
        Flow ended = component.remove(component.endingBy(kernel.now() + Kernel.INSTANT_SECONDS));
        markStale(component);
        for (Flow flow = ended; flow != null; flow = flow.next) {
            for (int i = 0; meter != null && i < flow.hopCount; i++) {
                meter.record(flow.resource(i), false, kernel.now());
            }
            counts.ended();
            flow.whenArrived.run();
        }
    }

    private void admitNew() {
        Flow flow = firstNew;
        firstNew = lastNew = null;
        while (flow != null) {
            Flow next = flow.next;
            flow.next = null;
            admit(flow);
            flow = next;
        }
    }

    private void admit(Flow flow) {
        int holder = flow.hopCount > MOST_LINKS ? Claims.INCREMENTAL : Claims.NOBODY;
        for (int i = 0; i < flow.hopCount; i++) {
            int other = claims.holder(flow.resource(i));
            if (other != holder && other != Claims.NOBODY) {
                holder = meet(holder, other, flow.resource(i));
            }
        }
        if (holder > 0 && isFull(component(holder))) {
            holder = handOver(holder);
        }
        if (holder == Claims.INCREMENTAL) {
            handOver(flow);
        } else {
            Component component = holder == Claims.NOBODY ? spare() : component(holder);
            component.add(flow);
            markStale(component);
        }
    }

    private static boolean isFull(Component component) {
        return component.size() == Component.MOST_FLOWS || component.contendedCount > MOST_LINKS;
    }

    /** A new flow joins the links of one holder, if any, to a link of another. Returns who then holds them all. */
    private int meet(int holder, int other, int link) {
        if (other == Claims.INCREMENTAL && incremental.isIdle(link)) {
            claims.setHolder(link, Claims.NOBODY);
            return holder;
        }
        return holder == Claims.NOBODY ? other : merge(holder, other);
    }

    private int merge(int one, int other) {
        if (one < 0 || other < 0 || component(one).size() + component(other).size() >= Component.MOST_FLOWS) {
            handOver(one);
            return handOver(other);
        }
        boolean firstStays = component(one).size() >= component(other).size();
        Component larger = component(firstStays ? one : other);
        for (Flow flow = dissolve(firstStays ? other : one); flow != null; flow = flow.next) {
            larger.add(flow);
        }
        return larger.id;
    }

    private int handOver(int holder) {
        for (Flow flow = holder < 0 ? null : dissolve(holder); flow != null; flow = flow.next) {
            handOver(flow);
        }
        return Claims.INCREMENTAL;
    }

    private void handOver(Flow flow) {
        for (int i = 0; i < flow.hopCount; i++) {
            claims.setHolder(flow.resource(i), Claims.INCREMENTAL);
        }
        flow.work = flow.workLeft(kernel.now());
        incremental.admit(flow);
    }

    private @Nullable Flow dissolve(int holder) {
        Component component = component(holder);
        kernel.cancel(component);
        markStale(component);
        return component.remove(component.members);
    }

    private void solve(Component component) {
        component.stale = false;
        if (component.members == 0) {
            component.next = firstSpare;
            firstSpare = component;
            return;
        }
        steps += component.size();
        kernel.schedule(component, filling.solve(component, kernel.now()));
        if (meter != null) {
            report(component, meter);
        }
    }

    /** Each link is reported by the first of its members. */
    private void report(Component component, Meter meter) {
        for (int rest = component.members; rest != 0; rest &= rest - 1) {
            Flow flow = component.first(rest);
            for (int i = 0; i < flow.hopCount; i++) {
                int link = flow.resource(i);
                if ((claims.members(link) & ~rest) == 0) {
                    meter.record(link, component.carried(link) >= NEARLY_FULL * claims.capacity(link), kernel.now());
                }
            }
        }
    }

    private void markStale(Component component) {
        if (!component.stale) {
            component.stale = true;
            component.next = firstStale;
            firstStale = component;
        }
    }

    private Component spare() {
        Component spare = firstSpare;
        if (spare != null) {
            firstSpare = spare.next;
            return spare;
        }
        if (++componentCount == components.length) {
            components = Arrays.copyOf(components, 2 * componentCount);
        }
        Component made = new Component(componentCount, this, claims);
        components[componentCount] = made;
        return made;
    }

    @SuppressWarnings("NullAway") // only components that were made hold links
    private Component component(int id) {
        return components[id];
    }
}
