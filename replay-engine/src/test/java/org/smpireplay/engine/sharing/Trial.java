package org.smpireplay.engine.sharing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Kernel;

/** Flows with fixed starting times on links with fixed capacities, to be run under either solver. */
final class Trial {
    private record Planned(double startSeconds, double bytes, Demand demand) {}

    /** When each flow arrived, how long each link was full, and what that cost. */
    @SuppressWarnings("ArrayRecordComponent")
    record Outcome(double[] arrivals, double[] fullSeconds, long steps) {}

    private final double[] capacities;
    private final List<Planned> flows = new ArrayList<>();

    private int repeats;
    private double windowSeconds;
    private boolean direct;

    Trial(double... capacities) {
        this.capacities = capacities;
    }

    /** A flow of weight 1 with no cap of its own, that crosses each of the links once. */
    Trial flow(double startSeconds, double bytes, int... links) {
        return flow(startSeconds, bytes, 1, 1e30, links, new int[0]);
    }

    Trial flow(double startSeconds, double bytes, double weight, double cap, int[] there, int[] back) {
        double[] uses = new double[capacities.length];
        for (int link : there) {
            uses[link] += 1;
            cap = Math.min(cap, capacities[link]);
        }
        for (int link : back) {
            uses[link] += 0.05;
        }
        return flow(startSeconds, bytes, weight, cap, uses);
    }

    /** A flow with a use for each link, which is 0 for those that it does not cross. */
    Trial flow(double startSeconds, double bytes, double weight, double cap, double[] uses) {
        long[] hops = IntStream.range(0, uses.length)
                .filter(link -> uses[link] > 0)
                .mapToLong(link -> Demand.hop(link, uses[link]))
                .toArray();
        Demand demand = new Demand();
        demand.set(hops, 0, hops.length, weight, cap / weight);
        flows.add(new Planned(startSeconds, bytes, demand));
        return this;
    }

    /** Has each flow start again so many times, at the very moment of its arrival. */
    Trial repeated(int times) {
        repeats = times;
        return this;
    }

    /** Has the incremental solver solve only once in such a time. */
    Trial windowed(double seconds) {
        windowSeconds = seconds;
        return this;
    }

    /** Has the incremental solver take only the components that are too large to solve directly, as in a replay. */
    Trial direct() {
        direct = true;
        return this;
    }

    Outcome run(boolean incremental, boolean metered) {
        Kernel kernel = new Kernel();
        double[] fullSeconds = new double[capacities.length];
        double[] since = new double[capacities.length];
        boolean[] wasFull = new boolean[capacities.length];
        Sharing.Meter meter = (link, full, now) -> {
            fullSeconds[link] += wasFull[link] ? now - since[link] : 0;
            since[link] = now;
            wasFull[link] = full;
        };
        Sharing sharing = incremental
                ? incremental(kernel, metered ? meter : null)
                : new PlainSharing(kernel, link -> capacities[link], metered ? meter : null);
        double[] arrivals = new double[flows.size()];
        for (int i = 0; i < arrivals.length; i++) {
            int index = i;
            Planned flow = flows.get(i);
            Runnable arrival = () -> arrivals[index] = kernel.now();
            for (int again = 0; again < repeats; again++) {
                Runnable later = arrival;
                arrival = () -> sharing.start(flow.demand(), 0, flow.bytes(), later);
            }
            sharing.start(flow.demand(), flow.startSeconds(), flow.bytes(), arrival);
        }
        kernel.run(sharing::settle);
        return new Outcome(arrivals, fullSeconds, sharing.steps());
    }

    private Sharing incremental(Kernel kernel, Sharing.@Nullable Meter meter) {
        if (direct) {
            return new DirectSharing(kernel, link -> capacities[link], meter);
        }
        IncrementalSharing solver = new IncrementalSharing(kernel, link -> capacities[link], meter);
        return windowSeconds == 0 ? solver : new WindowedSharing(kernel, solver, windowSeconds);
    }
}
