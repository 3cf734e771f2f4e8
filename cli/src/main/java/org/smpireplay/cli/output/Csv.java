package org.smpireplay.cli.output;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Writes CSV in which text stays text: what a spreadsheet would take for a formula gets a leading apostrophe. */
public final class Csv {
    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();
    private static final Pattern FORMULA_START = Pattern.compile("[\t\r\n]|\\s*[=+@-]");

    private Csv() {}

    /** Writes one record. A number keeps all its digits, and null is an empty cell. */
    public static void writeRow(Appendable out, List<? extends @Nullable Object> cells) throws IOException {
        FORMAT.printRecord(out, cells.stream().map(Csv::cell).toArray());
    }

    private static String cell(@Nullable Object value) {
        String text = value == null ? "" : value.toString();
        return !(value instanceof Number) && FORMULA_START.matcher(text).lookingAt() ? "'" + text : text;
    }
}
