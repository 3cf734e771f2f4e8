package org.smpireplay.cli.output;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A plain-text table. A heading that starts with {@code >} makes its column align right. */
public final class Table {
    private final boolean[] alignsRight;
    private final List<String[]> rows = new ArrayList<>();

    public Table(String... headings) {
        alignsRight = new boolean[headings.length];
        String[] titles = headings.clone();
        for (int column = 0; column < headings.length; column++) {
            alignsRight[column] = headings[column].startsWith(">");
            titles[column] = headings[column].substring(alignsRight[column] ? 1 : 0);
        }
        row((Object[]) titles);
    }

    /** Adds a row. Control characters become spaces, so that a user's name for something cannot break the layout. */
    public Table row(Object... cells) {
        String[] row = new String[alignsRight.length];
        Arrays.setAll(row, column -> column < cells.length ? printable(String.valueOf(cells[column])) : "");
        rows.add(row);
        return this;
    }

    public void print(PrintWriter out, String indent) {
        int[] widths = new int[alignsRight.length];
        for (String[] row : rows) {
            Arrays.setAll(widths, column -> Math.max(widths[column], row[column].length()));
        }
        for (String[] row : rows) {
            StringBuilder line = new StringBuilder(indent);
            for (int column = 0; column < row.length; column++) {
                String padding = " ".repeat(widths[column] - row[column].length());
                line.append(alignsRight[column] ? padding + row[column] : row[column] + padding)
                        .append("  ");
            }
            String text = line.toString().stripTrailing();
            if (!text.isEmpty()) {
                out.println(text);
            }
        }
    }

    private static String printable(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = Character.isISOControl(characters[i]) ? ' ' : characters[i];
        }
        return new String(characters);
    }
}
