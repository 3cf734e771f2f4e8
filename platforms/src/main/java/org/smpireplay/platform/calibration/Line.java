package org.smpireplay.platform.calibration;

import static org.smpireplay.platform.format.PlatformDocument.ENVELOPE_BYTES;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.QRDecomposition;
import org.apache.commons.math3.linear.RealVector;

/** A time that grows with a message's size, its envelope included. Neither part is negative. */
record Line(double seconds, double secondsPerByte) {

    static final Line ZERO = new Line(0, 0);

    /**
     * The line with the least sum of squared errors, each taken relative to its point's time.
     *
     * @param target the value to come close to at a point
     * @param leastSlope the least time for a byte
     */
    static Line fit(List<Point> points, ToDoubleFunction<Point> target, double leastSlope) {
        int count = points.size();
        RealVector constants = new ArrayRealVector(count);
        RealVector sizes = new ArrayRealVector(count);
        RealVector targets = new ArrayRealVector(count);
        for (int i = 0; i < count; i++) {
            Point point = points.get(i);
            constants.setEntry(i, 1 / point.seconds());
            sizes.setEntry(i, point.wireBytes() / point.seconds());
            targets.setEntry(i, (target.applyAsDouble(point) - leastSlope * point.wireBytes()) / point.seconds());
        }
        RealVector free = solve(constants, sizes, targets);
        if (free.getMinValue() >= 0) {
            return new Line(free.getEntry(0), leastSlope + free.getEntry(1));
        }
        // The best line then has one of its parts at the bound.
        double flat = alone(constants, targets);
        double steep = alone(sizes, targets);
        return constants.mapMultiply(flat).getDistance(targets)
                        <= sizes.mapMultiply(steep).getDistance(targets) + 1e-9
                ? new Line(flat, leastSlope)
                : new Line(0, leastSlope + steep);
    }

    /** Negative where the points do not decide both parts. */
    private static RealVector solve(RealVector constants, RealVector sizes, RealVector targets) {
        if (targets.getDimension() > 1) {
            double[][] columns = {constants.toArray(), sizes.toArray()};
            DecompositionSolver solver =
                    new QRDecomposition(new Array2DRowRealMatrix(columns, false).transpose()).getSolver();
            if (solver.isNonSingular()) {
                return solver.solve(targets);
            }
        }
        return new ArrayRealVector(2, -1);
    }

    private static double alone(RealVector column, RealVector targets) {
        return Math.max(0, column.dotProduct(targets) / column.dotProduct(column));
    }

    double at(long sizeBytes) {
        return seconds + secondsPerByte * (sizeBytes + ENVELOPE_BYTES);
    }

    /** Relative to the point's time. */
    double error(Point point) {
        return at(point.sizeBytes()) / point.seconds() - 1;
    }
}
