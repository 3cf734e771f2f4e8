package org.smpireplay.platform.calibration.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.smpireplay.platform.Units;
import org.smpireplay.platform.calibration.tables.Measurement.Kind;
import org.smpireplay.platform.calibration.tables.Source.Row;

/** The PingPong sections of the Intel MPI Benchmarks' output. Their times are half a round trip. */
final class ImbFormat implements TableFormat {
    private static final Pattern TITLE = Pattern.compile("(?i)#\\h*Benchmarking\\h");
    private static final Pattern PING_PONG =
            Pattern.compile("(?i)#\\h*Benchmarking\\h+PingPong(SpecificSource|AnySource)?");
    private static final Pattern HEADINGS = Pattern.compile("(?i)#bytes\\h");
    private static final Pattern GAVE_UP = Pattern.compile("time-out|out-of-mem|int-overflow");

    @Override
    public boolean recognises(Source source) {
        return source.has(TITLE) && source.has(HEADINGS);
    }

    @Override
    public List<Measurement> read(Source source) {
        List<Measurement> tables = new ArrayList<>();
        for (List<Row> section : source.sections(TITLE)) {
            if (PING_PONG.matcher(section.get(0).text()).matches()) {
                tables.add(table(source, section));
            }
        }
        return tables;
    }

    private static Measurement table(Source source, List<Row> section) {
        Samples samples = new Samples(Kind.PING_PONG);
        int column = -1;
        for (Row row : section) {
            if (HEADINGS.matcher(row.text()).lookingAt()) {
                column = timeColumn(row);
            } else if (column >= 0 && row.startsWithNumber()) {
                if (GAVE_UP.matcher(row.cell(1)).lookingAt()) {
                    source.warn("missing-size", row.origin(), "the benchmark gave this size up");
                } else {
                    samples.add(row, row.read(0, Units::bytes), 1e-6 * row.read(column, Units::number));
                }
            }
        }
        return samples.finish(section.get(0).origin(), "IMB PingPong", null);
    }

    private static int timeColumn(Row headings) {
        for (int column = 0; column < headings.cells().size(); column++) {
            if (List.of("t[usec]", "t_avg[usec]").contains(headings.cell(column).toLowerCase(Locale.ROOT))) {
                return column;
            }
        }
        throw headings.error("expected a column t[usec] or t_avg[usec]");
    }
}
