package org.smpireplay.engine.network;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.settings.Setting;
import org.smpireplay.engine.settings.Settings;
import org.smpireplay.engine.sharing.Demand;
import org.smpireplay.platform.Machine;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.Route;

/**
 * Works out the {@link Path} between two hosts from the machine's routes. Recent ones are kept in a table of fixed size,
 * in which a pair has two possible places, so memory does not grow with the number of pairs.
 */
final class Paths {
    /** Acknowledgements load the way back with this share of a flow. */
    private static final double CROSS_TRAFFIC = 0.05;

    private static final int PLACES_PER_HOST = 128;
    private static final int MAX_PLACES = 1 << 19;

    private final Machine machine;
    private final double bandwidthScale;
    private final double latencyScale;
    private final double weightS;
    private final double windowBytes;
    private final boolean equalShares;
    private final boolean shared;
    private final boolean crossTraffic;
    private final @Nullable Path[] recent;

    // The path that is being worked out.
    private final Route route = new Route();
    private int[] links = new int[16];
    private double[] uses = new double[16];
    private int linkCount;
    private double capBytesPerSecond;

    Paths(Machine machine, Settings settings) {
        this.machine = machine;
        this.bandwidthScale = settings.number(Setting.SCALE_BANDWIDTH);
        this.latencyScale = settings.number(Setting.SCALE_LATENCY);
        this.weightS = settings.number(Setting.WEIGHT_S);
        this.windowBytes = settings.number(Setting.TCP_WINDOW);
        this.equalShares = settings.text(Setting.FAIRNESS).equals("equal");
        this.shared = !settings.text(Setting.SHARING).equals("none");
        this.crossTraffic = settings.flag(Setting.CROSS_TRAFFIC);
        long places = Math.min(MAX_PLACES, (long) PLACES_PER_HOST * machine.hostCount());
        this.recent = new Path[Integer.highestOneBit((int) places)];
    }

    double bandwidthBytesPerSecond(int link) {
        return machine.bandwidthBytesPerSecond(link) * bandwidthScale;
    }

    Path between(int source, int destination) {
        long hash = ((long) source << Integer.SIZE | destination) * 0x9E3779B97F4A7C15L;
        int place = (int) (((hash ^ hash >>> 29) * 0xBF58476D1CE4E5B9L) >>> Integer.SIZE) & (recent.length - 2);
        Path first = recent[place];
        if (first != null && first.source() == source && first.destination() == destination) {
            return first;
        }
        Path path = recent[place + 1];
        if (path == null || path.source() != source || path.destination() != destination) {
            path = workOut(source, destination);
            recent[place + 1] = first;
            recent[place] = path;
        }
        return path;
    }

    private Path workOut(int source, int destination) {
        machine.route(source, destination, route);
        if (route.size() == 0 && route.extraLatencySeconds() == 0) {
            throw new PlatformException(
                    Origin.NOWHERE,
                    "the platform has no route from " + machine.hostName(source) + " to "
                            + machine.hostName(destination));
        }
        linkCount = 0;
        capBytesPerSecond = Double.MAX_VALUE;
        double latency = route.extraLatencySeconds();
        double slowness = 0;
        for (int i = 0; i < route.size(); i++) {
            double bandwidth = bandwidthBytesPerSecond(route.link(i));
            latency += machine.latencySeconds(route.link(i));
            slowness += weightS / bandwidth;
            capBytesPerSecond = Math.min(capBytesPerSecond, bandwidth);
        }
        latency *= latencyScale;
        if (latency > 0 && windowBytes > 0) {
            capBytesPerSecond = Math.min(capBytesPerSecond, windowBytes / (2 * latency));
        }
        useRoute(1);
        if (crossTraffic) {
            machine.route(destination, source, route);
            useRoute(CROSS_TRAFFIC);
        }
        double weight = equalShares || latency == 0 ? 1 : 1 / (latency + slowness);
        Demand demand =
                new Demand(Arrays.copyOf(links, linkCount), Arrays.copyOf(uses, linkCount), weight, capBytesPerSecond);
        return new Path(source, destination, latency, demand);
    }

    private void useRoute(double use) {
        for (int i = 0; i < route.size(); i++) {
            int link = route.link(i);
            if (machine.isFatpipe(link)) {
                capBytesPerSecond = Math.min(capBytesPerSecond, bandwidthBytesPerSecond(link) / use);
            } else if (shared) {
                useShared(link, use);
            }
        }
    }

    private void useShared(int link, double use) {
        for (int i = 0; i < linkCount; i++) {
            if (links[i] == link) {
                uses[i] += use;
                return;
            }
        }
        if (linkCount == links.length) {
            links = Arrays.copyOf(links, 2 * linkCount);
            uses = Arrays.copyOf(uses, 2 * linkCount);
        }
        links[linkCount] = link;
        uses[linkCount++] = use;
    }
}
