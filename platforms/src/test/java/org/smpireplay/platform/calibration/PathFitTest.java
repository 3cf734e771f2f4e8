package org.smpireplay.platform.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.smpireplay.platform.Notice;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.calibration.tables.Curve;
import org.smpireplay.platform.calibration.tables.Measurement;

class PathFitTest {
    private static final long[] POWERS =
            LongStream.rangeClosed(0, 22).map(power -> 1L << power).toArray();
    private static final long[] DENSE = LongStream.rangeClosed(16, 88)
            .map(step -> Math.round(Math.pow(2, step / 4.0)))
            .toArray();

    private final List<Notice> notices = new ArrayList<>();

    private static double twoProtocols(long bytes) {
        return bytes < 8192 ? 1e-6 + (bytes + 16) / 2e9 : 9e-6 + (bytes + 16) / 10e9;
    }

    private static double oneProtocol(long bytes) {
        return 2e-6 + (bytes + 16) / 5e9;
    }

    private List<Costs> fit(long[] sizes, LongToDoubleFunction seconds) {
        Curve.Builder curve = new Curve.Builder();
        for (long size : sizes) {
            curve.add(size, seconds.applyAsDouble(size));
        }
        Measurement table = new Measurement(Measurement.Kind.PING_PONG, Origin.NOWHERE, "test", curve.build(), null);
        return PathFit.of(table, OptionalDouble.empty(), notices::add).rows();
    }

    @Test
    void exactTimesGiveBackTheirProtocols() {
        List<Costs> rows = fit(POWERS, PathFitTest::twoProtocols);

        assertThat(rows).extracting(Costs::fromBytes).containsExactly(0L, 8192L);
        assertThat(rows.get(0).wire().seconds()).isCloseTo(1e-6, withinPercentage(0.01));
        assertThat(1 / rows.get(0).wire().secondsPerByte()).isCloseTo(2e9, withinPercentage(0.01));
        assertThat(rows.get(1).wire().seconds()).isCloseTo(9e-6, withinPercentage(0.01));
        assertThat(1 / rows.get(1).wire().secondsPerByte()).isCloseTo(10e9, withinPercentage(0.01));
        assertThat(notices).isEmpty();
    }

    @Test
    void noiseRarelyAddsALine() {
        Random random = new Random(1);
        int extraLines = 0;
        for (int trial = 0; trial < 20; trial++) {
            extraLines += fit(POWERS, size -> twoProtocols(size) * (1 + 0.02 * random.nextGaussian()))
                            .size()
                    - 2;
            extraLines += fit(DENSE, size -> oneProtocol(size) * (1 + 0.08 * random.nextGaussian()))
                            .size()
                    - 1;
        }
        assertThat(extraLines).isBetween(0, 8);
    }

    @Test
    void linesThatMeetBetweenTwoSizesChangeThere() {
        List<Costs> rows = fit(POWERS, size -> 1e-6 + Math.min(size / 1e9, 2.7e-6 + size / 10e9));

        assertThat(rows).hasSize(2);
        assertThat(rows.get(1).fromBytes()).isBetween(2999L, 3001L);
    }

    @Test
    void aSpikeAmongCloseSizesIsLeftOut() {
        List<Costs> rows = fit(DENSE, size -> oneProtocol(size) * (size == 1024 ? 3 : 1));

        assertThat(rows).hasSize(1);
        assertThat(notices).extracting(Notice::kind).containsExactly("spike");
    }

    @Test
    void aSpikeAmongDistantSizesIsFollowedWithAWarning() {
        List<Costs> rows = fit(POWERS, size -> oneProtocol(size) * (size == 1024 ? 3 : 1));

        assertThat(rows).extracting(Costs::fromBytes).contains(1024L);
        assertThat(notices).extracting(Notice::kind).containsExactly("lone-size");
    }

    @Test
    void timesThatFallStillGiveAPositiveBandwidth() {
        List<Costs> rows = fit(new long[] {1, 2, 4, 8}, size -> 1e-6 - size * 1e-9);

        assertThat(rows)
                .allSatisfy(row -> assertThat(row.wire().secondsPerByte()).isPositive());
        assertThat(notices).extracting(Notice::kind).containsExactly("short-table");
    }

    @Test
    void aSweepOfEverySizeIsThinnedAndKeepsItsStep() {
        List<Costs> rows = fit(LongStream.range(0, 60_000).toArray(), PathFitTest::twoProtocols);

        assertThat(rows).hasSize(2);
        assertThat(rows.get(1).fromBytes()).isCloseTo(8192, withinPercentage(5));
    }
}
