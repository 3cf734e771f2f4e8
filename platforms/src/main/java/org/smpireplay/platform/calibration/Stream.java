package org.smpireplay.platform.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.smpireplay.platform.calibration.tables.Curve;

/** What a bandwidth table, with many messages under way, shows that a ping-pong cannot. */
record Stream(Curve bytesPerSecond) {
    /** Up to here a message's bytes cost nothing beside its call. */
    private static final long SMALL_BYTES = 64;
    /** The engine's limit for detached sends, where a platform gives none. Larger sends have no overhead. */
    private static final long DETACHED_BYTES = 65536;

    private static final double CLEARLY_FASTER = 1.1;

    /** Makes the time between two small messages the sender's overhead. It comes out of the latency. */
    List<Costs> withSendOverhead(List<Costs> rows) {
        List<Double> gaps = bytesPerSecond.bySizeBytes().subMap(1L, true, SMALL_BYTES, true).entrySet().stream()
                .map(entry -> entry.getKey() / entry.getValue())
                .toList();
        if (gaps.isEmpty()) {
            return rows;
        }
        double gapSeconds = Curve.median(gaps);
        List<Costs> split = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Costs row = rows.get(i);
            long endBytes = i + 1 < rows.size() ? rows.get(i + 1).fromBytes() : Long.MAX_VALUE;
            if (row.fromBytes() < DETACHED_BYTES) {
                Line send = new Line(Math.min(gapSeconds, row.wire().seconds()), 0);
                Line wire = new Line(
                        row.wire().seconds() - send.seconds(), row.wire().secondsPerByte());
                split.add(new Costs(row.fromBytes(), wire, send, send, Line.ZERO, Line.ZERO));
            }
            if (endBytes > DETACHED_BYTES) {
                split.add(Costs.allOnTheWire(Math.max(DETACHED_BYTES, row.fromBytes()), row.wire()));
            }
        }
        return split;
    }

    /** Whether messages of a slow size overlap, so that what slows one cannot be the links. */
    boolean outruns(PathFit fit, double capacityBytesPerSecond) {
        for (Map.Entry<Long, Double> entry : bytesPerSecond.bySizeBytes().entrySet()) {
            double share = 1 / fit.rowFor(entry.getKey()).wire().secondsPerByte() / fit.bandwidthBytesPerSecond();
            if (entry.getValue() > CLEARLY_FASTER * share * capacityBytesPerSecond) {
                return true;
            }
        }
        return false;
    }
}
