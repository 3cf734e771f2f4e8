package org.smpireplay.trace.io;

import java.nio.charset.StandardCharsets;

/** Reads decimal numbers straight from bytes. */
public final class Numbers {
    /** What {@link #whole} returns for text that is no whole number of 64 bits. */
    public static final long NOT_WHOLE = Long.MIN_VALUE;

    private static final long EXACT_LIMIT = 1L << 53;
    private static final int MAX_CHARACTERS = 400;
    private static final int MAX_EXPONENT = 9999;
    private static final double[] EXACT_POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private Numbers() {}

    /** A whole number, which may be signed or written like {@code 1e6}; else {@link #NOT_WHOLE}. */
    public static long whole(byte[] bytes, int from, int to) {
        int first = afterSign(bytes, from, to);
        long value = 0;
        int at = first;
        while (at < to && isDigit(bytes[at]) && value <= Long.MAX_VALUE / 10 && value >= 0) {
            value = value * 10 + (bytes[at++] - '0');
        }
        if (at == to && at > first && value >= 0) {
            return bytes[from] == '-' ? -value : value;
        }
        double real = real(bytes, from, to);
        return real == Math.rint(real) && Math.abs(real) < 0x1p63 ? (long) real : NOT_WHOLE;
    }

    /** The nearest double, or NaN for text that is no finite decimal number. */
    public static double real(byte[] bytes, int from, int to) {
        long significand = 0;
        int digits = 0;
        int point = -1;
        int at = afterSign(bytes, from, to);
        for (; at < to; at++) {
            if (isDigit(bytes[at])) {
                significand = Math.min(significand * 10 + (bytes[at] - '0'), EXACT_LIMIT);
                digits++;
            } else if (bytes[at] == '.' && point < 0) {
                point = digits;
            } else {
                break;
            }
        }
        int exponent = at == to ? 0 : exponent(bytes, at, to);
        if (digits == 0 || exponent == Integer.MIN_VALUE || to - from > MAX_CHARACTERS) {
            return Double.NaN;
        }
        exponent -= point < 0 ? 0 : digits - point;
        if (significand == EXACT_LIMIT || Math.abs(exponent) >= EXACT_POWERS_OF_TEN.length) {
            double value = Double.parseDouble(new String(bytes, from, to - from, StandardCharsets.US_ASCII));
            return Double.isFinite(value) ? value : Double.NaN;
        }
        // Both operands are exact, so the one operation rounds correctly.
        double value = exponent < 0
                ? significand / EXACT_POWERS_OF_TEN[-exponent]
                : significand * EXACT_POWERS_OF_TEN[exponent];
        return bytes[from] == '-' ? -value : value;
    }

    /** The value of a suffix like {@code e+08}, or the least int if it is anything else. */
    private static int exponent(byte[] bytes, int from, int to) {
        int first = afterSign(bytes, from + 1, to);
        if ((bytes[from] | ' ') != 'e' || first == to) {
            return Integer.MIN_VALUE;
        }
        int value = 0;
        for (int at = first; at < to; at++) {
            if (!isDigit(bytes[at])) {
                return Integer.MIN_VALUE;
            }
            value = Math.min(value * 10 + (bytes[at] - '0'), MAX_EXPONENT);
        }
        return bytes[from + 1] == '-' ? -value : value;
    }

    private static int afterSign(byte[] bytes, int from, int to) {
        return from < to && (bytes[from] == '-' || bytes[from] == '+') ? from + 1 : from;
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }
}
