package org.smpireplay.platform.calibration.tables;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.smpireplay.platform.Units;
import org.smpireplay.platform.calibration.tables.Measurement.Kind;
import org.smpireplay.platform.calibration.tables.Source.Row;

/**
 * NetPIPE's {@code np.out}, or what it prints while it runs. The file has no headings, so it is known by its columns:
 * the rate must be the size over the time. Times are rounded to 10 ns, and the rate often has more digits.
 */
final class NetPipeFormat implements TableFormat {
    private record Layout(int width, int size, int rate, double bytesPerSecond, int time, double seconds) {
        double statedSeconds(Row row) {
            return seconds * row.read(time, Units::number);
        }

        double impliedSeconds(Row row) {
            return row.read(size, Units::bytes) / (bytesPerSecond * row.read(rate, Units::number));
        }
    }

    private static final double MEBIBIT = (1 << 20) / 8.0;
    private static final double ROUNDING_SECONDS = 5.1e-9;
    private static final List<Layout> FILES = List.of(
            new Layout(3, 0, 1, MEBIBIT, 2, 1),
            new Layout(3, 0, 1, 1e6 / 8, 2, 1),
            new Layout(5, 0, 1, 1e9 / 8, 4, 1e-6));
    private static final Layout CONSOLE = new Layout(11, 1, 6, MEBIBIT, 9, 1e-6);
    private static final Pattern CONSOLE_ROW = Pattern.compile("\\d+:\\h+\\d+ bytes\\h+\\d+ times -->.* Mbps in");
    private static final Pattern PLAIN_ROW = Pattern.compile("\\d{1,12}(\\h+\\d{1,12}(\\.\\d{1,20})?){2,4}");

    @Override
    public boolean recognises(Source source) {
        return source.has(CONSOLE_ROW) || fileLayout(source).isPresent();
    }

    @Override
    public List<Measurement> read(Source source) {
        boolean console = source.has(CONSOLE_ROW);
        Layout layout = console ? CONSOLE : fileLayout(source).orElseThrow();
        List<Row> rows = source.rows().stream()
                .filter(row -> console ? CONSOLE_ROW.matcher(row.text()).lookingAt() : row.startsWithNumber())
                .toList();
        Samples samples = new Samples(Kind.PING_PONG);
        for (Row row : rows) {
            double stated = layout.statedSeconds(row);
            double implied = layout.impliedSeconds(row);
            samples.add(
                    row,
                    row.read(layout.size(), Units::bytes),
                    Math.abs(implied - stated) <= ROUNDING_SECONDS ? implied : stated);
        }
        return List.of(samples.finish(rows.get(0).origin(), "NetPIPE", null));
    }

    /** Judged by the largest size, whose figures have the most digits. */
    private static Optional<Layout> fileLayout(Source source) {
        return source.rows().stream()
                .filter(row -> PLAIN_ROW.matcher(row.text()).matches())
                .max(Comparator.comparing(row -> row.read(0, Units::bytes)))
                .flatMap(row ->
                        FILES.stream().filter(layout -> fits(layout, row)).findFirst());
    }

    private static boolean fits(Layout layout, Row row) {
        if (row.cells().size() != layout.width()) {
            return false;
        }
        double stated = layout.statedSeconds(row);
        return Math.abs(layout.impliedSeconds(row) - stated) <= ROUNDING_SECONDS + 0.01 * stated;
    }
}
