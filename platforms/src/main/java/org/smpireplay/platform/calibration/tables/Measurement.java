package org.smpireplay.platform.calibration.tables;

import org.jspecify.annotations.Nullable;
import org.smpireplay.platform.Origin;

/**
 * One benchmark table.
 *
 * @param origin where the table starts
 * @param format the benchmark's name, for people
 * @param calls what only our own benchmark measures
 */
public record Measurement(
        Kind kind,
        Origin origin,
        String format,
        Curve curve,
        @Nullable CallTimes calls) {
    /** What the curve's values are. */
    public enum Kind {
        /** Half of a round trip, in seconds. */
        PING_PONG,
        /** Bytes a second, with many messages under way in one direction. */
        BANDWIDTH,
        /** The same in both directions at once, added up. */
        TWO_WAY_BANDWIDTH
    }
}
