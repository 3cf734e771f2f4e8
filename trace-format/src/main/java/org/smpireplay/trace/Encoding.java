package org.smpireplay.trace;

/**
 * The layout of an event in memory, shared by {@link EventLog} and {@link Cursor}: the operation's ordinal, the step in
 * line number unless that is 1, a mask of the fields that are not at their default, then those fields in the order of the
 * bits below. Whole numbers are base-128 varints, so a typical event takes 4 to 10 bytes. The common fields have the low
 * bits, which keeps the mask to one byte. The layout is never stored in a file.
 */
final class Encoding {
    static final int PEER = 1;
    static final int TAG = 1 << 1;
    /** A count and a type. */
    static final int SIZE = 1 << 2;
    /** No bytes: the count and the type are those of the rank's latest {@link #SIZE}. */
    static final int SAME_SIZE = 1 << 3;

    static final int REQUEST = 1 << 4;
    /** The high four bytes of the amount, which are all that a whole number up to two million has. */
    static final int AMOUNT = 1 << 5;
    /** Its low four bytes. */
    static final int FINE_AMOUNT = 1 << 6;

    static final int MEMBERS = 1 << 7;
    static final int SOURCE = 1 << 8;
    static final int RECEIVE_TAG = 1 << 9;
    static final int RECEIVE_COUNT = 1 << 10;
    static final int RECEIVE_TYPE = 1 << 11;
    static final int COMMUNICATOR = 1 << 12;
    static final int ROOT = 1 << 13;
    static final int NAME = 1 << 14;
    static final int HANDLE = 1 << 15;
    static final int OUTCOME = 1 << 16;
    static final int LISTS = 1 << 17;
    static final int NON_COMMUTATIVE = 1 << 18;
    static final int NO_PRECEDE = 1 << 19;
    static final int EXCLUSIVE = 1 << 20;
    static final int IN_PLACE = 1 << 21;

    /** The lowest bit of the fields that most events lack. */
    static final int FIRST_RARE = MEMBERS;
    /** Added to a value that may be a sentinel, to make it non-negative. */
    static final int BIAS = 2;
    /** Marks an ordinal that a step in line number follows. */
    static final int WITH_STEP = 0x80;
    /** In place of an ordinal: the rest of the chunk is unused. */
    static final byte END_OF_CHUNK = -1;

    private Encoding() {}
}
