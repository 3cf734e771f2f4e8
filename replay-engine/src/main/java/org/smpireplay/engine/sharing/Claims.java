package org.smpireplay.engine.sharing;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Who holds each link, and what a {@link Component}'s flows ask of it. A link's figures lie side by side in one array,
 * and a route's links mostly do too, so that a flow costs few misses of the processor's cache.
 *
 * <p>A link is <em>contended</em> if it could not carry all its flows at their caps. No other link can limit a flow.
 */
final class Claims {
    /** The holder of a link that carries nothing. Components are numbered from 1. */
    static final int NOBODY = 0;

    /** The holder of a link that went to the incremental solver. */
    static final int INCREMENTAL = -1;

    // A link's words: its holder and a bit for each member that uses it, and three doubles.
    private static final int USERS = 0;
    private static final int LOAD = 1;
    private static final int LOAD_AT_CAPS = 2;
    private static final int CAPACITY = 3;
    private static final int WORDS = 4;

    private final IntToDoubleFunction capacities;
    private long[] words = {};

    Claims(IntToDoubleFunction capacities) {
        this.capacities = capacities;
    }

    /** Ask this first about a link. */
    int holder(int link) {
        if (WORDS * link >= words.length) {
            words = Arrays.copyOf(words, WORDS * (2 * link + 256));
        }
        return (int) (words[WORDS * link + USERS] >> Integer.SIZE);
    }

    /** Hands over a link that has no members. */
    void setHolder(int link, int holder) {
        words[WORDS * link + USERS] = (long) holder << Integer.SIZE;
    }

    int members(int link) {
        return (int) words[WORDS * link + USERS];
    }

    /** The bytes a second that the link carries for each unit of level, if all its members have one level. */
    double load(int link) {
        return number(WORDS * link + LOAD);
    }

    void setLoad(int link, double load) {
        set(WORDS * link + LOAD, load);
    }

    double capacity(int link) {
        return number(WORDS * link + CAPACITY);
    }

    /** 1 if the link is contended, and else 0. A branch on that would be hard to guess. */
    int contention(int link) {
        return overload(number(WORDS * link + LOAD_AT_CAPS), capacity(link));
    }

    /** Adds a member's loads. Appends the links that this makes contended to a list, and returns its new length. */
    int add(Flow flow, int holder, int member, int[] contended, int count) {
        long[] words = this.words;
        long user = (long) holder << Integer.SIZE | Integer.toUnsignedLong(member);
        for (int i = 0; i < flow.hopCount; i++) {
            int link = flow.resource(i);
            int at = WORDS * link;
            double load = flow.load(i);
            double capacity = Double.longBitsToDouble(words[at + CAPACITY]);
            if (capacity == 0) {
                capacity = lookUpCapacity(link);
            }
            double before = Double.longBitsToDouble(words[at + LOAD_AT_CAPS]);
            double after = before + load * flow.capLevel;
            words[at + USERS] |= user;
            words[at + LOAD] = Double.doubleToRawLongBits(Double.longBitsToDouble(words[at + LOAD]) + load);
            words[at + LOAD_AT_CAPS] = Double.doubleToRawLongBits(after);
            contended[count] = link;
            count += overload(after, capacity) - overload(before, capacity);
        }
        return count;
    }

    /** Takes off a member's load, and says whether so little is left that rounding may have spoilt the sum. */
    boolean remove(int link, int member, double load, double capLevel) {
        int at = WORDS * link;
        long users = words[at + USERS] ^ Integer.toUnsignedLong(member);
        if ((int) users == 0) {
            clear(link);
            return false;
        }
        double left = number(at + LOAD) - load;
        words[at + USERS] = users;
        set(at + LOAD, left);
        set(at + LOAD_AT_CAPS, number(at + LOAD_AT_CAPS) - load * capLevel);
        return left < load * 0x1p-10;
    }

    /** Takes off all members. */
    void clear(int link) {
        int at = WORDS * link;
        words[at + USERS] = 0;
        words[at + LOAD] = 0;
        words[at + LOAD_AT_CAPS] = 0;
    }

    private static int overload(double load, double capacity) {
        return (int) (Double.doubleToRawLongBits(capacity * (1 + Resources.TOLERANCE) - load) >>> (Long.SIZE - 1));
    }

    private double lookUpCapacity(int link) {
        set(WORDS * link + CAPACITY, capacities.applyAsDouble(link));
        return capacity(link);
    }

    private double number(int at) {
        return Double.longBitsToDouble(words[at]);
    }

    private void set(int at, double number) {
        words[at] = Double.doubleToRawLongBits(number);
    }
}
