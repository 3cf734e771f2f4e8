package org.smpireplay.engine.network;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.smpireplay.engine.settings.Setting;
import org.smpireplay.engine.settings.Settings;
import org.smpireplay.engine.sharing.Demand;
import org.smpireplay.platform.Limits;
import org.smpireplay.platform.Machine;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.Route;

/** Works out the {@link Path} between two hosts from the machine's routes, and remembers the recent ones. */
final class Paths {
    /** Acknowledgements load the way back with 5% of a flow. */
    private static final double CROSS_TRAFFIC = 0.05;

    /** Below this, the inverse of a rate or a latency could overflow in the solver, which would give a wrong time. */
    private static final double SMALLEST_QUANTITY = 1e-60;

    final ResourceNumbers numbers = new ResourceNumbers();

    private final Machine machine;
    private final String platformName;
    private final double bandwidthScale;
    private final double latencyScale;
    private final double weightS;
    private final double windowBytes;
    private final boolean equalShares;
    private final boolean shared;
    private final boolean crossTraffic;
    private final RecentPaths recent;
    private final Path path = new Path();

    // The path that is being worked out.
    private final Route route = new Route();
    private final LongArrayList hops = new LongArrayList();
    private double capBytesPerSecond;

    Paths(Machine machine, Settings settings) {
        this.machine = machine;
        this.platformName = settings.platformName();
        this.bandwidthScale = settings.number(Setting.SCALE_BANDWIDTH);
        this.latencyScale = settings.number(Setting.SCALE_LATENCY);
        this.weightS = settings.number(Setting.WEIGHT_S);
        this.windowBytes = settings.number(Setting.TCP_WINDOW);
        this.equalShares = settings.text(Setting.FAIRNESS).equals("equal");
        this.shared = !settings.text(Setting.SHARING).equals("none");
        this.crossTraffic = settings.flag(Setting.CROSS_TRAFFIC);
        this.recent = new RecentPaths(machine.hostCount());
    }

    double bandwidthBytesPerSecond(int link) {
        return machine.bandwidthBytesPerSecond(link) * bandwidthScale;
    }

    /** An end of a path that is one rail of a host. The host's own number stands for all its rails. */
    static int adapter(int host, int rail) {
        return host + (rail + 1) * Limits.HOSTS;
    }

    /** Both ends are hosts, or both are {@linkplain #adapter adapters}. The result holds until the next call. */
    Path between(int source, int destination) {
        while (!recent.get(source, destination, path)) {
            workOut(source, destination);
        }
        return path;
    }

    private void findRoute(int from, int to) {
        if (from < Limits.HOSTS) {
            machine.route(from, to, route);
        } else {
            machine.routeOnRails(
                    from % Limits.HOSTS, from / Limits.HOSTS - 1, to % Limits.HOSTS, to / Limits.HOSTS - 1, route);
        }
    }

    private void workOut(int from, int to) {
        int source = from % Limits.HOSTS;
        int destination = to % Limits.HOSTS;
        findRoute(from, to);
        if (route.size() == 0 && route.extraLatencySeconds() == 0) {
            throw new PlatformException(
                    new Origin(platformName, 0),
                    "the platform has no route from " + machine.hostName(source) + " to "
                            + machine.hostName(destination));
        }
        hops.clear();
        capBytesPerSecond = Double.MAX_VALUE;
        double latency = route.latencySeconds(machine);
        double slowness = 0;
        for (int i = 0; i < route.size(); i++) {
            double bandwidth = bandwidthBytesPerSecond(route.link(i));
            slowness += route.delays(i) ? weightS / bandwidth : 0;
            capBytesPerSecond = Math.min(capBytesPerSecond, bandwidth / route.share(i));
        }
        latency *= latencyScale;
        if (latency > 0 && windowBytes > 0) {
            capBytesPerSecond = Math.min(capBytesPerSecond, windowBytes / (2 * latency));
        }
        checkRange(source, destination, latency);
        useRoute(1);
        if (crossTraffic) {
            findRoute(to, from);
            useRoute(CROSS_TRAFFIC);
        }
        double weight = equalShares || latency == 0 ? 1 : 1 / (latency + slowness);
        recent.add(from, to, latency, weight, capBytesPerSecond / weight, hops);
    }

    private void checkRange(int source, int destination, double latencySeconds) {
        boolean tooSlow = capBytesPerSecond < SMALLEST_QUANTITY;
        if (tooSlow || (latencySeconds > 0 && latencySeconds < SMALLEST_QUANTITY)) {
            String name = "the route from " + machine.hostName(source) + " to " + machine.hostName(destination);
            String fault = tooSlow ? " carries under 1e-60 bytes a second" : " has a latency under 1e-60 s, but not 0";
            throw new PlatformException(new Origin(platformName, 0), name + fault);
        }
    }

    private void useRoute(double wholeUse) {
        for (int i = 0; i < route.size(); i++) {
            int link = route.link(i);
            double use = wholeUse * route.share(i);
            if (machine.isFatpipe(link)) {
                capBytesPerSecond = Math.min(capBytesPerSecond, bandwidthBytesPerSecond(link) / use);
            } else if (shared && use > 0) {
                useShared(numbers.numberOf(link), use);
            }
        }
    }

    /** Keeps the hops in order, so that the two directions have the same links in the same places. */
    private void useShared(int link, double use) {
        int place = 0;
        while (place < hops.size() && Demand.link(hops.getLong(place)) < link) {
            place++;
        }
        if (place < hops.size() && Demand.link(hops.getLong(place)) == link) {
            hops.set(place, Demand.hop(link, Demand.use(hops.getLong(place)) + use));
        } else {
            hops.add(place, Demand.hop(link, use));
        }
    }
}
