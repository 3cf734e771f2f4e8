package org.smpireplay.platform.calibration.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.smpireplay.platform.Units;
import org.smpireplay.platform.calibration.tables.Measurement.Kind;
import org.smpireplay.platform.calibration.tables.Source.Row;

/** osu_latency, osu_bw and osu_bibw: a title, then sizes with microseconds or with millions of bytes a second. */
final class OsuFormat implements TableFormat {
    private static final Pattern TITLE = Pattern.compile("(?i)#\\h*OSU\\h");
    private static final Pattern USABLE =
            Pattern.compile("(?i)#\\h*OSU\\h+MPI\\S*\\h+(Latency|Bandwidth|Bi-?Directional\\h+Bandwidth)\\h+Test");

    /** A table that was pasted into a spreadsheet keeps its title, but not its blanks. */
    @Override
    public boolean recognises(Source source) {
        return source.has(TITLE) && source.rows().stream().anyMatch(OsuFormat::isPlainRow);
    }

    private static boolean isPlainRow(Row row) {
        return row.startsWithNumber() && row.cells().size() > 1 && row.text().indexOf(',') < 0;
    }

    @Override
    public List<Measurement> read(Source source) {
        List<Measurement> tables = new ArrayList<>();
        for (List<Row> section : source.sections(TITLE)) {
            Matcher title = USABLE.matcher(section.get(0).text());
            if (title.lookingAt()) {
                tables.add(
                        switch (title.group(1).toLowerCase(Locale.ROOT)) {
                            case "latency" -> table(section, Kind.PING_PONG, "osu_latency", 1e-6);
                            case "bandwidth" -> table(section, Kind.BANDWIDTH, "osu_bw", 1e6);
                            default -> table(section, Kind.TWO_WAY_BANDWIDTH, "osu_bibw", 1e6);
                        });
            }
        }
        return tables;
    }

    private static Measurement table(List<Row> section, Kind kind, String name, double unit) {
        Samples samples = new Samples(kind);
        for (Row row : section) {
            if (row.startsWithNumber() && !isRemark(row)) {
                samples.add(row, row.read(0, Units::bytes), unit * row.read(1, Units::number));
            }
        }
        return samples.finish(section.get(0).origin(), name, null);
    }

    /** Such as Open MPI's "1 more process has sent help message". */
    private static boolean isRemark(Row row) {
        return row.cells().size() > 3 && row.cell(1).chars().allMatch(Character::isLetter);
    }
}
