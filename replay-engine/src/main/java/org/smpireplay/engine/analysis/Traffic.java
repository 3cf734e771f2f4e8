package org.smpireplay.engine.analysis;

import java.util.ArrayList;
import java.util.List;

/** Who sends how much to whom, and in what sizes, with the messages inside collectives. Its memory is bounded. */
public final class Traffic implements Listener {
    private static final int MAX_GROUPS = 128;

    /** The messages whose sizes lie between two limits, both included. */
    public record SizeClass(long fromBytes, long toBytes, long messages, long bytes) {}

    private final RankGroups groups;
    private final int side;
    // Sums are doubles so that they cannot wrap round; they are exact up to 8 PiB.
    private final double[] matrix;
    private final long[] messagesByBits = new long[Long.SIZE];
    private final double[] bytesByBits = new double[Long.SIZE];

    Traffic(int ranks) {
        groups = RankGroups.atMost(MAX_GROUPS, ranks);
        side = groups.count();
        matrix = new double[side * side];
    }

    @Override
    public void departed(Message message) {
        double bytes = (double) message.sizeBytes();
        matrix[groups.of(message.sender()) * side + groups.of(message.receiver())] += bytes;
        int bits = Long.SIZE - Long.numberOfLeadingZeros(message.sizeBytes());
        messagesByBits[bits]++;
        bytesByBits[bits] += bytes;
    }

    /** The rows and columns of the matrix. */
    public RankGroups groups() {
        return groups;
    }

    public long bytes(int sendingGroup, int receivingGroup) {
        return (long) matrix[sendingGroup * side + receivingGroup];
    }

    /** One class for each power of two that occurs, ascending. */
    public List<SizeClass> sizes() {
        List<SizeClass> sizes = new ArrayList<>();
        for (int bits = 0; bits < Long.SIZE; bits++) {
            if (messagesByBits[bits] > 0) {
                long from = bits == 0 ? 0 : 1L << (bits - 1);
                sizes.add(new SizeClass(from, (1L << bits) - 1, messagesByBits[bits], (long) bytesByBits[bits]));
            }
        }
        return sizes;
    }
}
