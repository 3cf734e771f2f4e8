package org.smpireplay.platform.calibration.tables;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** One measured value for each message size, by rising size. */
public record Curve(NavigableMap<Long, Double> bySizeBytes) {
    /** Collects values. A size that comes several times gets their median. */
    public static final class Builder {
        private final Map<Long, List<Double>> values = new TreeMap<>();

        public Builder add(long sizeBytes, double value) {
            values.computeIfAbsent(sizeBytes, size -> new ArrayList<>(1)).add(value);
            return this;
        }

        public Curve build() {
            NavigableMap<Long, Double> medians = new TreeMap<>();
            values.forEach((size, repeats) -> medians.put(size, median(repeats)));
            return new Curve(medians);
        }
    }

    public Curve {
        bySizeBytes = Collections.unmodifiableNavigableMap(new TreeMap<>(bySizeBytes));
    }

    /** Repeats of one measurement as one. */
    public static Curve merge(List<Curve> curves) {
        Builder merged = new Builder();
        curves.forEach(curve -> curve.bySizeBytes.forEach(merged::add));
        return merged.build();
    }

    /** NaN if there are no values. */
    public static double median(List<Double> values) {
        return new Median().evaluate(values.stream().mapToDouble(value -> value).toArray());
    }

    public List<Long> sizesBytes() {
        return List.copyOf(bySizeBytes.keySet());
    }

    /** Between two measured sizes, the value on the line that joins them; beyond the ends, the nearest value. */
    public double at(long sizeBytes) {
        Map.Entry<Long, Double> below = bySizeBytes.floorEntry(Math.max(sizeBytes, bySizeBytes.firstKey()));
        Map.Entry<Long, Double> above = bySizeBytes.ceilingEntry(Math.min(sizeBytes, bySizeBytes.lastKey()));
        long span = above.getKey() - below.getKey();
        double share = span == 0 ? 0 : (double) (sizeBytes - below.getKey()) / span;
        return below.getValue() + share * (above.getValue() - below.getValue());
    }

    public double peak() {
        return Collections.max(bySizeBytes.values());
    }
}
