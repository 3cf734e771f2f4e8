package org.smpireplay.trace.datatype;

import static java.lang.Math.addExact;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.multiplyExact;
import static java.lang.Math.subtractExact;

/**
 * A summary of a type map, in bytes. Every constructor is a mix of shifting, repeating and appending, and each of those
 * maps summaries to a summary in constant time, so no type is ever flattened. They throw {@link ArithmeticException} on
 * overflow.
 *
 * @param blocks the runs of adjacent bytes, taken in the type map's order
 * @param firstStart where the first run starts
 * @param lastEnd where the last run ends
 * @param resized whether the bounds were set by hand, in which case they override those of other members
 */
public record Layout(
        long sizeBytes,
        long lowerBound,
        long upperBound,
        long trueLowerBound,
        long trueUpperBound,
        int alignmentBytes,
        long blocks,
        long firstStart,
        long lastEnd,
        boolean resized) {

    static final Layout EMPTY = new Layout(0, 0, 0, 0, 0, 1, 0, 0, 0, false);

    static Layout scalar(int sizeBytes, int alignmentBytes) {
        return new Layout(sizeBytes, 0, sizeBytes, 0, sizeBytes, alignmentBytes, 1, 0, sizeBytes, false);
    }

    static Layout opaque(long sizeBytes, long extentBytes, long blocks) {
        long possibleBlocks = min(max(blocks, 1), sizeBytes);
        long end = max(sizeBytes, extentBytes);
        return new Layout(sizeBytes, 0, extentBytes, 0, end, 1, possibleBlocks, 0, sizeBytes, false);
    }

    long extentBytes() {
        return subtractExact(upperBound, lowerBound);
    }

    long trueExtentBytes() {
        return subtractExact(trueUpperBound, trueLowerBound);
    }

    /** The runs in consecutive elements. There are no more of them than bytes, so this overflows only if those do. */
    public long blocks(long count) {
        return count <= 0 || blocks == 0 ? 0 : blocks(count, upperBound - lowerBound);
    }

    private long blocks(long count, long strideBytes) {
        return count * blocks - (lastEnd - firstStart == strideBytes ? count - 1 : 0);
    }

    Layout consecutive(long count) {
        return repeated(count, extentBytes());
    }

    Layout repeated(long count, long strideBytes) {
        if (count == 0 || isEmpty()) {
            return EMPTY;
        }
        Layout last = shifted(multiplyExact(count - 1, strideBytes));
        return spanning(last, multiplyExact(count, sizeBytes), blocks == 0 ? 0 : blocks(count, strideBytes));
    }

    Layout followedBy(Layout next) {
        if (isEmpty() || next.isEmpty()) {
            return isEmpty() ? next : this;
        }
        boolean joined = blocks > 0 && next.blocks > 0 && lastEnd == next.firstStart;
        return spanning(next, addExact(sizeBytes, next.sizeBytes), blocks + next.blocks - (joined ? 1 : 0));
    }

    Layout shifted(long bytes) {
        if (isEmpty()) {
            return EMPTY;
        }
        long dataBytes = sizeBytes == 0 ? 0 : bytes;
        return new Layout(
                sizeBytes,
                addExact(lowerBound, bytes),
                addExact(upperBound, bytes),
                addExact(trueLowerBound, dataBytes),
                addExact(trueUpperBound, dataBytes),
                alignmentBytes,
                blocks,
                addExact(firstStart, dataBytes),
                addExact(lastEnd, dataBytes),
                resized);
    }

    Layout resizedTo(long lower, long extentBytes) {
        return bounded(lower, addExact(lower, extentBytes), true);
    }

    /** With the extent rounded up to the strictest alignment, as a C compiler pads a structure. */
    Layout padded() {
        long padding = resized ? 0 : Math.floorMod(-extentBytes(), alignmentBytes);
        return bounded(lowerBound, addExact(upperBound, padding), resized);
    }

    private Layout bounded(long lower, long upper, boolean byHand) {
        return new Layout(
                sizeBytes,
                lower,
                upper,
                trueLowerBound,
                trueUpperBound,
                alignmentBytes,
                blocks,
                firstStart,
                lastEnd,
                byHand);
    }

    private boolean isEmpty() {
        return sizeBytes == 0 && !resized;
    }

    /** A type map that starts with this one and ends with the other. */
    private Layout spanning(Layout last, long totalBytes, long totalBlocks) {
        Layout firstBounds = resized || !last.resized ? this : last;
        Layout lastBounds = last.resized || !resized ? last : this;
        Layout firstData = sizeBytes > 0 ? this : last;
        Layout lastData = last.sizeBytes > 0 ? last : this;
        return new Layout(
                totalBytes,
                min(firstBounds.lowerBound, lastBounds.lowerBound),
                max(firstBounds.upperBound, lastBounds.upperBound),
                min(firstData.trueLowerBound, lastData.trueLowerBound),
                max(firstData.trueUpperBound, lastData.trueUpperBound),
                max(alignmentBytes, last.alignmentBytes),
                totalBlocks,
                firstData.firstStart,
                lastData.lastEnd,
                resized || last.resized);
    }
}
