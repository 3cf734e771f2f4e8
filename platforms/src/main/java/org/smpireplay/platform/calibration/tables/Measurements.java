package org.smpireplay.platform.calibration.tables;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.smpireplay.platform.Notice;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.TextFile;
import org.smpireplay.platform.calibration.tables.Source.Row;

/** Reads benchmark output in any known format. Every failure is a {@link PlatformException}. */
public final class Measurements {
    private static final int MOST_BYTES = 4 << 20;
    private static final int MOST_LINES = 100_000;
    /** Asked in this order. What none of them recognises is read as a spreadsheet. */
    private static final List<TableFormat> FORMATS =
            List.of(new OwnFormat(), new OsuFormat(), new ImbFormat(), new NetPipeFormat());

    private final OptionalDouble secondsPerUnit;
    private final Consumer<Notice> notices;

    /** The unit is that of times that name none. */
    public Measurements(OptionalDouble secondsPerUnit, Consumer<Notice> notices) {
        this.secondsPerUnit = secondsPerUnit;
        this.notices = notices;
    }

    /** The file's tables. There are none, and a notice, if it is the output of another test of a known suite. */
    public List<Measurement> read(Path file) {
        return parse(TextFile.read(file, MOST_BYTES), file.toString());
    }

    public List<Measurement> parse(String text, String file) {
        if (text.lines().skip(MOST_LINES).findAny().isPresent()) {
            throw new PlatformException(new Origin(file, 0), "has more than the limit of " + MOST_LINES + " lines");
        }
        List<Row> rows = new ArrayList<>();
        text.lines().forEach(line -> rows.add(Row.ofWords(new Origin(file, rows.size() + 1), line)));
        Source source = new Source(file, rows, secondsPerUnit, notices);
        if (text.isBlank()) {
            throw source.error("is empty");
        }
        List<Measurement> tables = FORMATS.stream()
                .filter(format -> format.recognises(source))
                .findFirst()
                .map(format -> format.read(source))
                .orElseGet(() -> List.of(new Spreadsheet(source, text).read()));
        if (tables.isEmpty()) {
            source.warn("other-benchmark", new Origin(file, 0), "not used: it has no ping-pong or bandwidth test");
        }
        return tables;
    }
}
