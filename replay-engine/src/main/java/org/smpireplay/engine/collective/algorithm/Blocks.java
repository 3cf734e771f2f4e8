package org.smpireplay.engine.collective.algorithm;

/**
 * A buffer cut into consecutive blocks. Only a cut that the trace lists takes memory. The factories throw {@link
 * ArithmeticException} for a buffer too large to count or to cut.
 */
public abstract class Blocks {
    private static final int MAX_SEGMENTS = 1 << 24;

    private final int count;
    private final long totalBytes;

    private Blocks(int count, long totalBytes) {
        this.count = count;
        this.totalBytes = totalBytes;
    }

    public static Blocks listed(long[] counts, long elementBytes) {
        long elements = 0;
        for (long count : counts) {
            elements = Math.addExact(elements, count);
        }
        return new Listed(counts, elementBytes, Math.multiplyExact(elements, elementBytes));
    }

    public static Blocks equal(int count, long blockBytes) {
        return new Regular(count, Math.multiplyExact(blockBytes, count), blockBytes, 0, 0);
    }

    /** Blocks that differ by one element at most, the longer ones first. */
    static Blocks balanced(int count, long elements, long elementBytes) {
        return new Regular(
                count, elements * elementBytes, elements / count * elementBytes, elements % count, elementBytes);
    }

    /** Blocks of the given size while the bytes last. The last block takes whatever is left. */
    static Blocks fixed(int count, long blockBytes, long totalBytes) {
        return new Regular(count, totalBytes, blockBytes, 0, 0);
    }

    /** As many blocks of the given size as it takes, and at least one. */
    static Blocks segments(long totalBytes, long segmentBytes) {
        return fixed(segmentCount(totalBytes, segmentBytes), segmentBytes, totalBytes);
    }

    static int segmentCount(long totalBytes, long segmentBytes) {
        long count = totalBytes <= segmentBytes ? 1 : (totalBytes - 1) / segmentBytes + 1;
        if (count > MAX_SEGMENTS) {
            throw new ArithmeticException("more than " + MAX_SEGMENTS + " segments");
        }
        return (int) count;
    }

    final int count() {
        return count;
    }

    final long totalBytes() {
        return totalBytes;
    }

    /** The size of a block. The index wraps around. */
    final long bytes(int index) {
        int block = index >= 0 && index < count ? index : Math.floorMod(index, count);
        return between(block, block + 1);
    }

    /** The size of {@code length} blocks in a row, less those past the end. */
    final long run(int first, int length) {
        return between(Math.min(first, count), Math.min(first + length, count));
    }

    /** The size of {@code length} blocks in a row, going on from the start after the end. */
    final long circularRun(int first, int length) {
        return run(first, length) + run(0, Math.max(0, first + length - count));
    }

    final boolean allEqual() {
        for (int block = 1; block < count; block++) {
            if (bytes(block) != bytes(0)) {
                return false;
            }
        }
        return true;
    }

    abstract long between(int first, int end);

    private static final class Regular extends Blocks {
        private final long blockBytes;
        private final long longerBlocks;
        private final long extraBytes;

        Regular(int count, long totalBytes, long blockBytes, long longerBlocks, long extraBytes) {
            super(count, totalBytes);
            this.blockBytes = blockBytes;
            this.longerBlocks = longerBlocks;
            this.extraBytes = extraBytes;
        }

        @Override
        long between(int first, int end) {
            return offset(end) - offset(first);
        }

        private long offset(int block) {
            return block == count()
                    ? totalBytes()
                    : Math.min(totalBytes(), block * blockBytes + Math.min(block, longerBlocks) * extraBytes);
        }
    }

    private static final class Listed extends Blocks {
        private final long[] counts;
        private final long elementBytes;

        Listed(long[] counts, long elementBytes, long totalBytes) {
            super(counts.length, totalBytes);
            this.counts = counts;
            this.elementBytes = elementBytes;
        }

        @Override
        long between(int first, int end) {
            long elements = 0;
            for (int block = first; block < end; block++) {
                elements += counts[block];
            }
            return elements * elementBytes;
        }
    }
}
