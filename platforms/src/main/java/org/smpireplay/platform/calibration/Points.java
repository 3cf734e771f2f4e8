package org.smpireplay.platform.calibration;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.smpireplay.platform.calibration.tables.Curve;

/** Prepares a ping-pong table for the regression. All lists are by rising size. */
final class Points {
    private static final int MOST = 200;
    private static final double SPIKE = 1.15;
    /** Neighbours that are further apart could hide a protocol between them. */
    private static final double CLOSE_NEIGHBOURS = 2.1;
    /** Half of a normal variable's values are within this many standard deviations. */
    private static final double QUARTILE = 0.6745;

    private Points() {}

    static List<Point> of(Curve curve) {
        return curve.bySizeBytes().entrySet().stream()
                .map(entry -> new Point(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Of a long table, the typical point of each narrow range of sizes. */
    static List<Point> thinned(List<Point> points) {
        if (points.size() <= MOST) {
            return points;
        }
        double least = points.get(0).wireBytes();
        double width = Math.log(points.get(points.size() - 1).wireBytes() / least) / (MOST - 1);
        Map<Integer, List<Point>> ranges = new TreeMap<>();
        for (Point point : points) {
            int range = (int) (Math.log(point.wireBytes() / least) / width);
            ranges.computeIfAbsent(range, key -> new ArrayList<>()).add(point);
        }
        List<Point> typical = new ArrayList<>();
        for (List<Point> range : ranges.values()) {
            range.sort(Comparator.comparingDouble(point -> point.seconds() / point.wireBytes()));
            typical.add(range.get(range.size() / 2));
        }
        return typical;
    }

    /** Leaves out each time that is well above what both of its close neighbours allow. A step stays. */
    static List<Point> withoutSpikes(List<Point> points, LongConsumer leftOut) {
        List<Point> kept = new ArrayList<>();
        for (int i = 0; i < points.size(); i++) {
            if (i > 0 && i + 1 < points.size() && isSpike(points.get(i - 1), points.get(i), points.get(i + 1))) {
                leftOut.accept(points.get(i).sizeBytes());
            } else {
                kept.add(points.get(i));
            }
        }
        return kept;
    }

    private static boolean isSpike(Point before, Point point, Point after) {
        double grown = before.seconds() * point.wireBytes() / before.wireBytes();
        return after.sizeBytes() < CLOSE_NEIGHBOURS * before.sizeBytes()
                && point.seconds() > SPIKE * Math.max(grown, after.seconds());
    }

    /**
     * The standard deviation of the times, relative to them, from how far each is from the line between its neighbours.
     * It takes the median, so the few points beside a step do not count.
     */
    static double noise(List<Point> points) {
        List<Double> deviations = new ArrayList<>();
        for (int i = 1; i + 1 < points.size(); i++) {
            Point before = points.get(i - 1);
            Point point = points.get(i);
            Point after = points.get(i + 1);
            double share = (point.wireBytes() - before.wireBytes()) / (after.wireBytes() - before.wireBytes());
            double fromBefore = (1 - share) * before.seconds();
            double fromAfter = share * after.seconds();
            double scale = Math.hypot(point.seconds(), Math.hypot(fromBefore, fromAfter));
            deviations.add(Math.abs(point.seconds() - fromBefore - fromAfter) / scale);
        }
        return deviations.isEmpty() ? 0 : Curve.median(deviations) / QUARTILE;
    }
}
