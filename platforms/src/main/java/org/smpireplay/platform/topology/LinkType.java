package org.smpireplay.platform.topology;

/** What a link, or each of a family of links, is like. */
public record LinkType(double bandwidthBytesPerSecond, double latencySeconds, Sharing sharing) {
    /** Who competes for a link's bandwidth. */
    public enum Sharing {
        /** All flows, whatever their direction. */
        SHARED,
        /** The flows of one direction: the link is two, named with the endings _UP and _DOWN. */
        DUPLEX,
        /** Nobody: each flow may have all of it. */
        FATPIPE
    }

    public LinkType withBandwidth(double bytesPerSecond) {
        return new LinkType(bytesPerSecond, latencySeconds, sharing);
    }
}
