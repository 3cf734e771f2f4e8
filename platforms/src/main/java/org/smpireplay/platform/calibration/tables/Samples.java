package org.smpireplay.platform.calibration.tables;

import org.jspecify.annotations.Nullable;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.calibration.tables.Measurement.Kind;
import org.smpireplay.platform.calibration.tables.Source.Row;

/** Collects one table's rows, and refuses values that no machine gives, which is how a wrong unit shows. */
final class Samples {

    private static final int FEWEST_SIZES = 3;
    private static final long LARGEST_BYTES = 1L << 40;
    private static final double SHORTEST_SECONDS = 5e-9;
    private static final double LONGEST_LATENCY_SECONDS = 10;
    private static final double LOWEST_BYTES_PER_SECOND = 1e3;
    private static final double HIGHEST_BYTES_PER_SECOND = 1e13;

    private final Kind kind;
    private final Curve.Builder values = new Curve.Builder();

    Samples(Kind kind) {
        this.kind = kind;
    }

    void add(Row row, long sizeBytes, double value) {
        if (sizeBytes > LARGEST_BYTES) {
            throw row.error("a size of " + sizeBytes + " bytes is above the limit of 1 TiB");
        }
        if (kind == Kind.PING_PONG) {
            if (value < SHORTEST_SECONDS + sizeBytes / HIGHEST_BYTES_PER_SECOND
                    || value > LONGEST_LATENCY_SECONDS + sizeBytes / LOWEST_BYTES_PER_SECOND) {
                throw row.error("no network takes " + (float) value + " s for " + sizeBytes + " bytes; "
                        + (value == 0 ? "was the time rounded away?" : "are the units right?"));
            }
        } else if (value > HIGHEST_BYTES_PER_SECOND) {
            throw row.error("no network moves " + (float) value + " bytes a second; are the units right?");
        }
        values.add(sizeBytes, value);
    }

    Measurement finish(Origin origin, String format, @Nullable CallTimes calls) {
        Curve curve = values.build();
        int sizes = curve.bySizeBytes().size();
        if (sizes < FEWEST_SIZES) {
            throw new PlatformException(
                    origin, "a table needs at least " + FEWEST_SIZES + " different sizes, and this one has " + sizes);
        }
        return new Measurement(kind, origin, format, curve, calls);
    }
}
