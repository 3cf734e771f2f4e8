package org.smpireplay.engine.network;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.smpireplay.engine.settings.Setting;
import org.smpireplay.engine.settings.Settings;
import org.smpireplay.engine.sharing.Demand;
import org.smpireplay.platform.Machine;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.Route;

/**
 * The sockets or NUMA domains of the nodes. Each has an equal part of its node's cores and memory bandwidth, and one
 * interconnect joins those of a node. These resources are numbered after the machine's links.
 */
final class Domains {
    private static final int MOST = 64;

    private final Machine machine;
    private final Paths paths;
    private final int count;
    private final boolean cyclic;
    private final double remoteLatencySeconds;
    private final double remoteBytesPerSecond;
    private final Long2ObjectOpenHashMap<Path> pathsByEnds = new Long2ObjectOpenHashMap<>();

    Domains(Machine machine, Paths paths, Settings settings) {
        long given = settings.integer(Setting.DOMAINS);
        if (given < 1 || given > MOST) {
            throw new PlatformException(
                    new Origin(settings.platformName(), 0),
                    "memory.domains must be from 1 to " + MOST + ", not " + given);
        }
        if (given > 1 && machine.linkCount() + machine.hostCount() * (given + 1) > Integer.MAX_VALUE) {
            throw new PlatformException(
                    new Origin(settings.platformName(), 0), "the platform has too many nodes for memory.domains");
        }
        this.machine = machine;
        this.paths = paths;
        this.count = (int) given;
        this.cyclic = settings.text(Setting.BINDING).equals("cyclic");
        this.remoteLatencySeconds = settings.number(Setting.REMOTE_LATENCY) * settings.number(Setting.SCALE_LATENCY);
        this.remoteBytesPerSecond =
                settings.number(Setting.REMOTE_BANDWIDTH) * settings.number(Setting.SCALE_BANDWIDTH);
    }

    double bytesPerSecond(int resource) {
        int own = resource - machine.linkCount();
        if (own < 0) {
            return paths.bandwidthBytesPerSecond(resource);
        }
        return own % (count + 1) == count ? remoteBytesPerSecond : memoryBytesPerSecond(own / (count + 1));
    }

    /** What one domain's memory carries; infinite if the platform sets no limit. */
    double memoryBytesPerSecond(int host) {
        Route route = new Route();
        machine.route(host, host, route);
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < route.size(); i++) {
            if (!machine.isFatpipe(route.link(i))) {
                least = Math.min(least, paths.bandwidthBytesPerSecond(route.link(i)));
            }
        }
        return least / count;
    }

    /** The domain of the host's rank with that index. */
    int domainOf(int host, int index) {
        int cores = machine.cores(host);
        return cyclic ? index % count : (int) ((long) (index % cores) * count / cores);
    }

    /** How many of the host's ranks run in the endpoint's domain at once. */
    int ranksBeside(Endpoint endpoint) {
        int ranks = 0;
        for (int index = 0; index < Math.min(endpoint.ranksOnHost, machine.cores(endpoint.host)); index++) {
            ranks += domainOf(endpoint.host, index) == endpoint.domain ? 1 : 0;
        }
        return ranks;
    }

    /** The result holds until the next call. */
    Path between(Endpoint from, Endpoint to) {
        if (count == 1 || from.host != to.host) {
            return paths.between(from.host, to.host);
        }
        long ends = ((long) from.host * count + from.domain) * count + to.domain;
        return pathsByEnds.computeIfAbsent(ends, unused -> inside(from.host, from.domain, to.domain));
    }

    /** A copy between two domains reads in one and writes in the other, so each carries half of it. */
    private Path inside(int host, int from, int to) {
        Path whole = paths.between(host, host);
        int first = machine.linkCount() + host * (count + 1);
        long[] hops = new long[3];
        int hopCount = 0;
        if (whole.linkCount() > 0) {
            hops[hopCount++] = Demand.hop(paths.numbers.numberOf(first + from), from == to ? 1 : 0.5);
            if (from != to) {
                hops[hopCount++] = Demand.hop(paths.numbers.numberOf(first + to), 0.5);
            }
        }
        if (from != to && Double.isFinite(remoteBytesPerSecond)) {
            hops[hopCount++] = Demand.hop(paths.numbers.numberOf(first + count), 1);
        }
        Path path = new Path();
        path.latencySeconds = whole.latencySeconds + (from == to ? 0 : remoteLatencySeconds);
        path.set(hops, 0, hopCount, 1, whole.capBytesPerSecond());
        return path;
    }
}
