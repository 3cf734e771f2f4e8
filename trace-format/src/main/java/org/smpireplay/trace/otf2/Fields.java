package org.smpireplay.trace.otf2;

import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import org.smpireplay.trace.Position;
import org.smpireplay.trace.TraceException;

/** Decodes OTF2's numbers and strings from a stretch of bytes. No read passes the stretch's end. */
final class Fields {
    /** What {@link #id} and {@link #number} return for a value that the writer left undefined. */
    static final int UNDEFINED = -1;

    private static final int HEADER = 3;
    private static final int LITTLE_ENDIAN = 0x42;
    private static final int BIG_ENDIAN = 0x23;
    private static final int ALL_ONES = 0xFF;

    private final Supplier<Position> position;
    private byte[] bytes = {};
    private int at;
    private int end;
    private boolean bigEndian;

    Fields(Supplier<Position> position) {
        this.position = position;
    }

    /** Starts on a chunk or an anchor file, whose first two bytes give the byte order. */
    void start(byte[] bytes, int length) {
        this.bytes = bytes;
        at = 0;
        end = length;
        int order = length >= 2 && octet() == HEADER ? octet() : 0;
        if (order != LITTLE_ENDIAN && order != BIG_ENDIAN) {
            throw damaged("no OTF2 header where one must be");
        }
        bigEndian = order == BIG_ENDIAN;
    }

    /** Moves past the next bytes, and leaves them for {@code part} to read. */
    void handOver(long length, Fields part) {
        require(length);
        part.bytes = bytes;
        part.bigEndian = bigEndian;
        part.at = at;
        at += (int) length;
        part.end = at;
    }

    boolean hasMore() {
        return at < end;
    }

    int octet() {
        require(1);
        return bytes[at++] & ALL_ONES;
    }

    long fixed64() {
        return unsigned(Long.BYTES);
    }

    /** A compressed 32-bit number. */
    int id() {
        return (int) compressed(Integer.BYTES);
    }

    /** A compressed 64-bit number. */
    long number() {
        return compressed(Long.BYTES);
    }

    /** The size in bytes of the compressed number that comes next. */
    int nextNumberBytes() {
        require(1);
        int width = bytes[at] & ALL_ONES;
        return width == ALL_ONES ? 1 : 1 + width;
    }

    /** A list's length, once it is known that so many items can follow. */
    int checkedLength(long items) {
        require(items);
        return (int) items;
    }

    String text() {
        int first = at;
        int length = 0;
        while (octet() != 0) {
            length++;
        }
        return new String(bytes, first, length, StandardCharsets.UTF_8);
    }

    TraceException damaged(String cause) {
        return new TraceException(position.get(), "the file is damaged or cut short: " + cause);
    }

    /** A byte that gives the width, then the value without its leading zero bytes. */
    private long compressed(int widest) {
        int width = octet();
        if (width == ALL_ONES) {
            return UNDEFINED;
        }
        if (width > widest) {
            throw damaged("a number claims to be " + width + " bytes wide");
        }
        return unsigned(width);
    }

    private long unsigned(int width) {
        require(width);
        long value = 0;
        for (int i = 0; i < width; i++) {
            value = value << Byte.SIZE | (bytes[at + (bigEndian ? i : width - 1 - i)] & ALL_ONES);
        }
        at += width;
        return value;
    }

    private void require(long length) {
        if (length < 0 || length > end - at) {
            throw damaged("a record runs past its end");
        }
    }
}
