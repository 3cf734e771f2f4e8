package org.smpireplay.platform.calibration.tables;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.smpireplay.platform.Spelling;
import org.smpireplay.platform.Units;

/**
 * A number as a spreadsheet shows it, such as {@code 1,024}, {@code 1.234,5} or {@code 1,5E-06}, and perhaps a unit.
 *
 * @param digits with their marks, but without blanks or apostrophes between thousands
 */
record Figure(String digits, String exponent, String unit) {
    private static final int LONGEST = 100;
    private static final Pattern SHAPE = Pattern.compile(
            "'?([-+]?[.,]?\\d(?:[\\d.,]|[ '\u2019](?=\\d{3}(?!\\d)))*+)([eE][-+]?\\d++)? ?([\\p{L}/]*+)");
    /** With one mark, this could be either a fraction or thousands. */
    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}([.,]\\d{2,3})*[.,]\\d{3}");

    static boolean isFigure(String cell) {
        return cell.length() <= LONGEST && SHAPE.matcher(cell).matches();
    }

    static Figure of(String cell) {
        Matcher shape = SHAPE.matcher(cell);
        if (cell.length() > LONGEST || !shape.matches()) {
            throw new IllegalArgumentException(Spelling.quote(cell) + " is not a number");
        }
        String exponent = shape.group(2);
        return new Figure(
                shape.group(1).replaceAll("[ '\u2019]", ""), exponent == null ? "" : exponent, shape.group(3));
    }

    /** The decimal mark, if this figure alone shows it. In a whole number, three digits after a mark are thousands. */
    Optional<Character> decimalMark(boolean whole) {
        int last = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
        if (last < 0) {
            return Optional.empty();
        }
        char mark = digits.charAt(last);
        if (digits.indexOf(other(mark)) >= 0
                || !exponent.isEmpty()
                || !GROUPED.matcher(digits).matches()) {
            return Optional.of(mark);
        }
        return whole || digits.indexOf(mark) < last ? Optional.of(other(mark)) : Optional.empty();
    }

    double value(char decimalMark) {
        int end = digits.indexOf(decimalMark);
        String whole = end < 0 ? digits : digits.substring(0, end);
        if (whole.indexOf(other(decimalMark)) >= 0 && !GROUPED.matcher(whole).matches()) {
            throw new IllegalArgumentException(Spelling.quote(digits) + " does not use '" + decimalMark
                    + "' as its decimal mark, as the rest of the table does");
        }
        String plain = whole.replace(String.valueOf(other(decimalMark)), "");
        return Units.number(plain + (end < 0 ? "" : "." + digits.substring(end + 1)) + exponent);
    }

    private static char other(char mark) {
        return mark == '.' ? ',' : '.';
    }
}
