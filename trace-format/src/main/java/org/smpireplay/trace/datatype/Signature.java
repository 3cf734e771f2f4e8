package org.smpireplay.trace.datatype;

import java.util.Arrays;

/**
 * The start of a type's sequence of basic elements, as runs of one kind. A kind is integer or real, with a width: MPI
 * libraries let {@code int} pass for {@code int32_t} or {@code unsigned}, and working programs rely on it. The sequence
 * is cut off at the first untyped byte or after {@link #MAX_RUNS} runs, and what follows is taken to match. Immutable.
 */
final class Signature {
    private static final int MAX_RUNS = 64;

    static final Signature EMPTY = new Signature(new int[0], new long[0], true);
    static final Signature UNTYPED = new Signature(new int[0], new long[0], false);

    private final int[] kinds;
    private final long[] lengths;
    private final boolean whole;

    private Signature(int[] kinds, long[] lengths, boolean whole) {
        this.kinds = kinds;
        this.lengths = lengths;
        this.whole = whole;
    }

    static Signature integer(int widthBytes) {
        return new Signature(new int[] {widthBytes}, new long[] {1}, true);
    }

    static Signature real(int widthBytes) {
        return new Signature(new int[] {-widthBytes}, new long[] {1}, true);
    }

    static Signature of(Datatype type) {
        return type instanceof Derived derived ? derived.signature() : ((Predefined) type).signature();
    }

    Signature repeated(long count) {
        if (count > 0 && whole && kinds.length <= 1) {
            return kinds.length == 0 ? this : new Signature(kinds, new long[] {lengths[0] * count}, true);
        }
        Signature all = EMPTY;
        for (long i = 0; i < count && all.whole; i++) {
            all = all.followedBy(this);
        }
        return all;
    }

    Signature followedBy(Signature next) {
        if (!whole) {
            return this;
        }
        boolean joined = kinds.length > 0 && next.kinds.length > 0 && kinds[kinds.length - 1] == next.kinds[0];
        int start = kinds.length - (joined ? 1 : 0);
        int runs = Math.min(start + next.kinds.length, MAX_RUNS);
        int[] allKinds = Arrays.copyOf(kinds, runs);
        long[] allLengths = Arrays.copyOf(lengths, runs);
        for (int run = start; run < runs; run++) {
            allKinds[run] = next.kinds[run - start];
            allLengths[run] += next.lengths[run - start];
        }
        return new Signature(allKinds, allLengths, next.whole && runs == start + next.kinds.length);
    }

    /** Whether one sent element agrees, as far as both are known, with this sequence repeated without end. */
    boolean accepts(Signature sent) {
        if (kinds.length == 0) {
            return true;
        }
        int run = 0;
        long left = whole && kinds.length == 1 ? Long.MAX_VALUE : lengths[0];
        for (int sentRun = 0; sentRun < sent.kinds.length; sentRun++) {
            for (long wanted = sent.lengths[sentRun]; wanted > 0; ) {
                if (left == 0) {
                    run = (run + 1) % kinds.length;
                    left = lengths[run];
                    if (run == 0 && !whole) {
                        return true;
                    }
                }
                if (kinds[run] != sent.kinds[sentRun]) {
                    return false;
                }
                long matched = Math.min(left, wanted);
                left -= matched;
                wanted -= matched;
            }
        }
        return true;
    }
}
