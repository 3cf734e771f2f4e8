package org.smpireplay.platform.description;

import java.util.List;
import java.util.OptionalDouble;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.topology.LinkType;

/**
 * All the hardware of a platform.
 *
 * @param loopback the link to itself of a host outside any cluster
 */
public record Layout(Member root, LinkType loopback, List<SlowNodes> slowNodes, List<DegradedLinks> degradedLinks) {
    public static final LinkType DEFAULT_LOOPBACK = new LinkType(1e10, 0, LinkType.Sharing.FATPIPE);

    /** A new value for a quantity: the old one times {@code factor}, plus {@code amount}. */
    public record Change(double factor, double amount) {
        public static final Change NONE = new Change(1, 0);

        public double applyTo(double value) {
            return value * factor + amount;
        }
    }

    /** Hosts whose names match a pattern, in which {@code *} is any text. */
    public record SlowNodes(String pattern, Change speed, Origin origin) {}

    /** Links whose names match a pattern, or the cables of the hosts whose names do. */
    public record DegradedLinks(String pattern, boolean namesHosts, Change bandwidth, Change latency, Origin origin) {}

    /** With the default loopback's figures replaced by those that are given. */
    public Layout withLoopback(OptionalDouble bandwidthBytesPerSecond, OptionalDouble latencySeconds) {
        LinkType changed = new LinkType(
                bandwidthBytesPerSecond.orElse(loopback.bandwidthBytesPerSecond()),
                latencySeconds.orElse(loopback.latencySeconds()),
                loopback.sharing());
        return new Layout(root, changed, slowNodes, degradedLinks);
    }
}
