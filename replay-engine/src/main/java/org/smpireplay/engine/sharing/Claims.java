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

    // A link's words: its holder and a bit for each member that uses it, and three doubles. The headroom is
    // what is left with all members at their caps.
    private static final int USERS = 0;
    private static final int LOAD = 1;
    private static final int HEADROOM = 2;
    private static final int CAPACITY = 3;
    private static final int WORDS = 4;

    private static final int SIGN = Long.SIZE - 1;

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
        return (int) (words[WORDS * link + HEADROOM] >>> SIGN);
    }

    /** Adds a member's loads, and lists the branches that this makes contended. Returns 1 if any of its branches is, and else 0. */
    int add(Flow flow, Component holder, int member) {
        long[] words = this.words;
        long user = (long) holder.id << Integer.SIZE | Integer.toUnsignedLong(member);
        int trunk = holder.trunkLink();
        int[] contended = holder.contended;
        int count = holder.contendedCount;
        long met = 0;
        for (int i = 0; i < flow.hopCount; i++) {
            int link = flow.resource(i);
            int at = WORDS * link;
            double load = flow.load(i);
            if (words[at + CAPACITY] == 0) {
                lookUpCapacity(link);
            }
            long before = words[at + HEADROOM];
            long after = Bits.of(Bits.number(before) - load * flow.capLevel);
            words[at + USERS] |= user;
            words[at + LOAD] = Bits.of(Bits.number(words[at + LOAD]) + load);
            words[at + HEADROOM] = after;
            if (link != trunk) {
                contended[count] = link;
                count += (int) ((after & ~before) >>> SIGN);
                met |= after;
            }
        }
        holder.contendedCount = count;
        return (int) (met >>> SIGN);
    }

    /** Takes off one of several members, and says whether so little load is left that rounding may have spoilt the sum. */
    boolean remove(int link, int member, double load, double capLevel) {
        int at = WORDS * link;
        double left = number(at + LOAD) - load;
        words[at + USERS] ^= Integer.toUnsignedLong(member);
        set(at + LOAD, left);
        set(at + HEADROOM, number(at + HEADROOM) + load * capLevel);
        return left < load * 0x1p-10;
    }

    /** Takes off all members. */
    void clear(int link) {
        int at = WORDS * link;
        words[at + USERS] = 0;
        words[at + LOAD] = 0;
        set(at + HEADROOM, number(at + CAPACITY) * (1 + Resources.TOLERANCE));
    }

    private void lookUpCapacity(int link) {
        set(WORDS * link + CAPACITY, capacities.applyAsDouble(link));
        clear(link);
    }

    private double number(int at) {
        return Bits.number(words[at]);
    }

    private void set(int at, double number) {
        words[at] = Bits.of(number);
    }
}
