package org.smpireplay.engine.sharing;

/**
 * Decisions by arithmetic. The solver's comparisons go either way at random, so the processor would guess half of its
 * branches wrongly.
 */
final class Bits {
    private Bits() {}

    /** All bits if any is set, and else none. */
    static int allIfAny(int bits) {
        return (bits | -bits) >> (Integer.SIZE - 1);
    }

    /** All bits or none. */
    static int allIfLess(double a, double b) {
        return (int) (of(a - b) >> (Long.SIZE - 1));
    }

    /** Numbers that are not negative sort as their bits do. */
    static long of(double number) {
        return Double.doubleToRawLongBits(number);
    }

    static double number(long bits) {
        return Double.longBitsToDouble(bits);
    }

    /** Neither may be negative. */
    static long least(long a, long b) {
        return b + ((a - b) & (a - b) >> (Long.SIZE - 1));
    }
}
