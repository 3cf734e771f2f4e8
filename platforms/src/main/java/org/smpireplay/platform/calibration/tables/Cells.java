package org.smpireplay.platform.calibration.tables;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.calibration.tables.Source.Row;

/** A text cut into cells, by the delimiter that gives the most rows of numbers. A blank stands for runs of them. */
record Cells(char delimiter, List<Row> rows) {
    private static final List<Character> DELIMITERS = List.of('\t', ';', ',', '|');
    private static final Pattern WIDE_GAP = Pattern.compile("\\h{2,}+|\\t");
    /** A unit stays with the word or number before it. */
    private static final Pattern GAP = Pattern.compile("\\h++(?![(\\[]|([num\u00b5\u03bc]?s|[kKMG]?i?B)\\b)");

    static Cells of(Source source, String text) {
        source.rows().forEach(Cells::checkWidth);
        Cells best = new Cells(' ', source.rows().stream().map(Cells::aligned).toList());
        long most = best.numericRows() - 1;
        for (char delimiter : DELIMITERS) {
            if (text.indexOf(delimiter) >= 0) {
                Cells candidate = new Cells(delimiter, delimited(source, text, delimiter));
                if (candidate.numericRows() > most) {
                    best = candidate;
                    most = candidate.numericRows();
                }
            }
        }
        return best;
    }

    static boolean isNumeric(Row row) {
        return row.cells().stream().filter(Figure::isFigure).limit(2).count() == 2;
    }

    private static void checkWidth(Row line) {
        long delimiters = line.text()
                .chars()
                .filter(letter -> DELIMITERS.contains((char) letter))
                .count();
        if (Math.max(delimiters + 1, line.cells().size()) > Row.MOST_COLUMNS) {
            throw line.error("the line has more than the limit of " + Row.MOST_COLUMNS + " columns");
        }
    }

    private long numericRows() {
        return rows.stream().filter(Cells::isNumeric).count();
    }

    private static Row aligned(Row line) {
        String text = line.text().startsWith("#") ? line.text().substring(1).strip() : line.text();
        boolean wordsInColumns =
                !line.startsWithNumber() && WIDE_GAP.matcher(text).find();
        List<String> cells = List.of((wordsInColumns ? WIDE_GAP : GAP).split(text));
        boolean commentedOut = line.text().startsWith("#") && cells.stream().anyMatch(Figure::isFigure);
        return new Row(line.origin(), text, commentedOut ? List.of() : cells);
    }

    private static List<Row> delimited(Source source, String text, char delimiter) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .setLenientEof(true)
                .get();
        List<Row> rows = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord record : parser) {
                List<String> cells = record.stream()
                        .map(cell -> cell.replace('\u00a0', ' ')
                                .replace('\u202f', ' ')
                                .strip())
                        .toList();
                Origin origin = new Origin(source.file(), (int) parser.getCurrentLineNumber());
                boolean commentedOut =
                        cells.get(0).startsWith("#") && cells.stream().anyMatch(Figure::isFigure);
                rows.add(new Row(origin, String.join(" ", cells), commentedOut ? List.of() : cells));
            }
        } catch (IOException | UncheckedIOException malformed) {
            throw source.error("is not a CSV table: " + malformed.getMessage());
        }
        return rows;
    }
}
