package org.smpireplay.platform.description;

import java.util.List;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.Units;
import org.smpireplay.platform.topology.LinkType;

/**
 * All the hardware of a platform.
 *
 * @param loopback the link to itself of a host outside any cluster
 */
public record Layout(Member root, LinkType loopback, List<SlowNodes> slowNodes, List<DegradedLinks> degradedLinks) {
    public static final LinkType DEFAULT_LOOPBACK = new LinkType(1e10, 0, LinkType.Sharing.FATPIPE);

    private static final List<String> LOOPBACK_BANDWIDTH_KEYS = List.of("network/loopback-bw", "network/loopback_bw");
    private static final List<String> LOOPBACK_LATENCY_KEYS = List.of("network/loopback-lat", "network/loopback_lat");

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

    /** Whether this is one of SimGrid's two options for the default loopback. */
    public static boolean isLoopbackOption(String key) {
        return LOOPBACK_BANDWIDTH_KEYS.contains(key) || LOOPBACK_LATENCY_KEYS.contains(key);
    }

    public Layout withLoopbackOption(String key, String value, Origin origin) {
        try {
            LinkType changed = LOOPBACK_LATENCY_KEYS.contains(key)
                    ? new LinkType(loopback.bandwidthBytesPerSecond(), Units.seconds(value), loopback.sharing())
                    : loopback.withBandwidth(Units.bytesPerSecond(value));
            if (changed.bandwidthBytesPerSecond() == 0) {
                throw new IllegalArgumentException("must be above 0");
            }
            return new Layout(root, changed, slowNodes, degradedLinks);
        } catch (IllegalArgumentException unsuitable) {
            throw new PlatformException(origin, key + ": " + unsuitable.getMessage());
        }
    }
}
