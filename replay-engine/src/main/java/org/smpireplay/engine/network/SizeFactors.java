package org.smpireplay.engine.network;

import org.smpireplay.engine.settings.SizeTable;

/** What a transport's tables say about one size. They are looked up again only when that changes, which is seldom. */
final class SizeFactors {
    /** The latency factor of a message that is only an envelope. */
    final double emptyLatency;

    double latency;
    /** Alone, the message takes as long as this many bytes take at the path's own rate. */
    double stretchedBytes;

    private final SizeTable latencies;
    private final SizeTable bandwidths;
    private double bytes = -1;

    SizeFactors(SizeTable latencies, SizeTable bandwidths) {
        this.latencies = latencies;
        this.bandwidths = bandwidths;
        this.emptyLatency = latencies.factor(Network.ENVELOPE_BYTES);
    }

    /** The figures hold until the next call. */
    SizeFactors at(double sizeBytes) {
        if (sizeBytes != bytes) {
            bytes = sizeBytes;
            latency = latencies.factor(sizeBytes);
            stretchedBytes = sizeBytes / bandwidths.factor(sizeBytes);
        }
        return this;
    }
}
