package org.smpireplay.engine.collective.selection;

import java.util.Locale;
import org.smpireplay.platform.Spelling;

/** Whole numbers as selector tables write them: digits, and perhaps a unit such as {@code KiB} or {@code MB}. */
public final class Sizes {
    private static final String PREFIXES = "kmgt";
    private static final long LIMIT = 1L << 60;

    private Sizes() {}

    /** Throws {@link IllegalArgumentException} with the cause. */
    public static long parse(String text) {
        int digits = 0;
        while (digits < text.length() && text.charAt(digits) >= '0' && text.charAt(digits) <= '9') {
            digits++;
        }
        long unit = unit(text.substring(digits).strip().toLowerCase(Locale.ROOT));
        if (digits == 0 || unit == 0) {
            throw new IllegalArgumentException(
                    Spelling.quote(text) + " is not a whole number such as 4096, 64KiB or 1MB");
        }
        if (digits > 18 || Long.parseLong(text, 0, digits, 10) > LIMIT / unit) {
            throw new IllegalArgumentException(Spelling.quote(text) + " is too large");
        }
        return Long.parseLong(text, 0, digits, 10) * unit;
    }

    /** The shortest exact form with a binary unit. */
    public static String format(long bytes) {
        int power = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, PREFIXES.length());
        return (bytes >> (10 * power)) + (power == 0 ? "" : Character.toUpperCase(PREFIXES.charAt(power - 1)) + "iB");
    }

    static boolean isUnit(String lowerCase) {
        return unit(lowerCase) != 0;
    }

    /** 0 if the unit is unknown. */
    private static long unit(String name) {
        if (name.isEmpty() || name.equals("b")) {
            return 1;
        }
        int power = PREFIXES.indexOf(name.charAt(0)) + 1;
        if (power == 0) {
            return 0;
        }
        return switch (name.substring(1)) {
            case "i", "ib" -> 1L << (10 * power);
            case "b" -> (long) Math.pow(1000, power);
            default -> 0;
        };
    }
}
