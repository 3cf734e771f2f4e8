package org.smpireplay.trace.summary;

/** A running total of calls or messages, and of what they carried or cost. Sums of bytes stop at the greatest long. */
public final class Tally {
    long count;
    long bytes;
    double flops;
    double seconds;

    public long count() {
        return count;
    }

    public long bytes() {
        return bytes;
    }

    public double flops() {
        return flops;
    }

    public double seconds() {
        return seconds;
    }

    void add(long times, long moreBytes) {
        count = sum(count, times);
        bytes = sum(bytes, moreBytes);
    }

    Tally copy() {
        Tally copy = new Tally();
        copy.add(count, bytes);
        copy.flops = flops;
        copy.seconds = seconds;
        return copy;
    }

    static long sum(long a, long b) {
        return a + b < 0 ? Long.MAX_VALUE : a + b;
    }

    static long product(long a, long b) {
        return Math.multiplyHigh(a, b) != 0 || a * b < 0 ? Long.MAX_VALUE : a * b;
    }
}
