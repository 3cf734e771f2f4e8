package org.smpireplay.trace;

import static org.smpireplay.trace.Encoding.BIAS;

import java.util.Arrays;
import java.util.function.Predicate;

/**
 * Collects one rank's events in the layout of {@link Encoding}. The bytes lie in chunks that no event straddles: the
 * last one doubles until it is full-sized, so a rank with few events stays small and a long one is never copied whole.
 * One thread writes a log at a time.
 */
@SuppressWarnings("EnumOrdinal") // ordinals live in memory only
public final class EventLog {
    private static final int CHUNK_BYTES = 1 << 16;
    /** An event's greatest size, not counting its lists' items. */
    private static final int FIXED_BYTES = 128;

    private static final int VARINT_BYTES = 10;
    private static final int PADDED_BYTES = 5;
    private static final byte[][] NO_CHUNKS = {};
    private static final byte[] NO_BYTES = {};

    private byte[][] fullChunks = NO_CHUNKS;
    private int fullCount;
    private byte[] chunk = NO_BYTES;
    private int end;
    private long lastLine;
    private long lastCount;
    private int lastType;
    private long size;

    /** Appends a copy of the event. Lines must not decrease. */
    public void add(Event event) {
        int mask = maskOf(event);
        putHead(event, mask);
        if ((mask & Encoding.PEER) != 0) put((long) event.peer + BIAS);
        if ((mask & Encoding.TAG) != 0) put((long) event.tag + BIAS);
        putTail(event, mask);
    }

    /** Like {@link #add} for an event that has only an amount, but quicker. */
    public void addAmount(Op op, long line, double amount) {
        putHead(op, line, maskOfAmount(amount), FIXED_BYTES);
        putAmount(amount);
    }

    /** Like {@link #add} for a send or receive on the world, but quicker. */
    public void addMessage(Op op, long line, int peer, int tag, long count, int type, int request) {
        int mask = Encoding.PEER | Encoding.TAG | maskOfSize(count, type);
        putHead(op, line, request == Event.NONE ? mask : mask | Encoding.REQUEST, FIXED_BYTES);
        put((long) peer + BIAS);
        put((long) tag + BIAS);
        if ((mask & Encoding.SIZE) != 0) putSize(count, type);
        if (request != Event.NONE) put(request);
    }

    /** Like {@link #add} for a blocking exchange on the world with tags of 0, but quicker. */
    public void addSendReceive(
            long line, int peer, long count, int type, int source, long receiveCount, int receiveType) {
        int mask = Encoding.PEER | maskOfSize(count, type);
        putHead(
                Op.SENDRECV,
                line,
                mask | Encoding.SOURCE | Encoding.RECEIVE_COUNT | Encoding.RECEIVE_TYPE,
                FIXED_BYTES);
        put((long) peer + BIAS);
        if ((mask & Encoding.SIZE) != 0) putSize(count, type);
        put((long) source + BIAS);
        put(receiveCount + BIAS);
        put(receiveType);
    }

    /** Appends an event whose peer and tag a later line may settle, and returns the mark to give {@link #amend}. */
    public long addAmendable(Event event) {
        int mask = maskOf(event) | Encoding.PEER | Encoding.TAG;
        putHead(event, mask);
        long mark = (long) fullCount << Integer.SIZE | end;
        end += 2 * PADDED_BYTES;
        amend(mark, event.peer, event.tag);
        putTail(event, mask);
        return mark;
    }

    public void amend(long mark, int peer, int tag) {
        int index = (int) (mark >>> Integer.SIZE);
        byte[] bytes = index == fullCount ? chunk : fullChunks[index];
        putPadded(bytes, (int) mark, (long) peer + BIAS);
        putPadded(bytes, (int) mark + PADDED_BYTES, (long) tag + BIAS);
    }

    /** The number of events. */
    public long size() {
        return size;
    }

    /** Reads the events added so far. */
    public Cursor cursor() {
        return new ChunkCursor(chunks());
    }

    /** A log of this one's events as the edit leaves them, without those for which it returns false. */
    public EventLog rewritten(Predicate<Event> edit) {
        EventLog log = new EventLog();
        Event event = new Event();
        for (Cursor cursor = cursor(); cursor.next(event); ) {
            if (edit.test(event)) {
                log.add(event);
            }
        }
        log.trim();
        return log;
    }

    /** Gives back the room kept for more events. It copies the last chunk, so call it when none are expected. */
    public void trim() {
        if (chunk.length != end) {
            chunk = Arrays.copyOf(chunk, end);
        }
    }

    /** Trims this log, and lets one that is still empty write in the room that this one has grown. */
    public void passRoomTo(EventLog empty) {
        if (chunk.length != end) {
            empty.chunk = chunk;
            trim();
        }
    }

    byte[][] chunks() {
        trim();
        byte[][] all = new byte[fullCount + 1][];
        System.arraycopy(fullChunks, 0, all, 0, fullCount);
        all[fullCount] = chunk;
        return all;
    }

    private int maskOf(Event event) {
        return (event.peer != 0 ? Encoding.PEER : 0)
                | (event.tag != 0 ? Encoding.TAG : 0)
                | (event.count != 0 || event.type != 0 ? maskOfSize(event.count, event.type) : 0)
                | (event.request != Event.NONE ? Encoding.REQUEST : 0)
                | (event.amount != 0 ? maskOfAmount(event.amount) : 0)
                | (event.members.length != 0 ? Encoding.MEMBERS : 0)
                | (event.communicator != 0 ? Encoding.COMMUNICATOR : 0)
                | (event.source != 0 ? Encoding.SOURCE : 0)
                | (event.receiveTag != 0 ? Encoding.RECEIVE_TAG : 0)
                | (event.receiveCount != 0 ? Encoding.RECEIVE_COUNT : 0)
                | (event.receiveType != 0 ? Encoding.RECEIVE_TYPE : 0)
                | (event.root != 0 ? Encoding.ROOT : 0)
                | (event.name != Event.NONE ? Encoding.NAME : 0)
                | (event.handle != Event.NONE ? Encoding.HANDLE : 0)
                | (event.outcome != Outcome.UNKNOWN ? Encoding.OUTCOME : 0)
                | (listItems(event) != 0 ? Encoding.LISTS : 0)
                | (event.commutative ? 0 : Encoding.NON_COMMUTATIVE)
                | (event.inPlace ? Encoding.IN_PLACE : 0)
                | (event.noPrecede ? Encoding.NO_PRECEDE : 0)
                | (event.exclusive ? Encoding.EXCLUSIVE : 0);
    }

    private int maskOfSize(long count, int type) {
        return count == lastCount && type == lastType ? Encoding.SAME_SIZE : Encoding.SIZE;
    }

    private static int maskOfAmount(double amount) {
        return (int) Double.doubleToRawLongBits(amount) == 0 ? Encoding.AMOUNT : Encoding.AMOUNT | Encoding.FINE_AMOUNT;
    }

    private static int listItems(Event event) {
        return event.sendCounts.length
                + event.receiveCounts.length
                + event.sendTypes.length
                + event.receiveTypes.length;
    }

    private void putHead(Event event, int mask) {
        putHead(event.op, event.line, mask, FIXED_BYTES + VARINT_BYTES * (event.members.length + listItems(event)));
    }

    private void putHead(Op op, long line, int mask, int needed) {
        if (chunk.length - end < needed) {
            makeRoom(needed);
        }
        if (line == lastLine + 1) {
            chunk[end++] = (byte) op.ordinal();
        } else {
            chunk[end++] = (byte) (op.ordinal() | Encoding.WITH_STEP);
            put(line - lastLine);
        }
        put(mask);
        lastLine = line;
        size++;
    }

    private void putTail(Event event, int mask) {
        if ((mask & Encoding.SIZE) != 0) putSize(event.count, event.type);
        if ((mask & Encoding.REQUEST) != 0) put(event.request);
        if ((mask & Encoding.AMOUNT) != 0) putAmount(event.amount);
        if (mask >= Encoding.FIRST_RARE) putRare(event, mask);
    }

    private void putSize(long count, int type) {
        put(count + BIAS);
        put(type);
        lastCount = count;
        lastType = type;
    }

    private void putAmount(double amount) {
        long bits = Double.doubleToRawLongBits(amount);
        putFourBytes((int) (bits >>> Integer.SIZE));
        if ((int) bits != 0) putFourBytes((int) bits);
    }

    private void putRare(Event event, int mask) {
        if ((mask & Encoding.MEMBERS) != 0) put(event.members);
        if ((mask & Encoding.SOURCE) != 0) put((long) event.source + BIAS);
        if ((mask & Encoding.RECEIVE_TAG) != 0) put((long) event.receiveTag + BIAS);
        if ((mask & Encoding.RECEIVE_COUNT) != 0) put(event.receiveCount + BIAS);
        if ((mask & Encoding.RECEIVE_TYPE) != 0) put(event.receiveType);
        if ((mask & Encoding.COMMUNICATOR) != 0) put(event.communicator);
        if ((mask & Encoding.ROOT) != 0) put(event.root);
        if ((mask & Encoding.NAME) != 0) put(event.name);
        if ((mask & Encoding.HANDLE) != 0) put(event.handle);
        if ((mask & Encoding.OUTCOME) != 0) put(event.outcome.ordinal());
        if ((mask & Encoding.LISTS) != 0) {
            put(event.sendCounts);
            put(event.receiveCounts);
            put(event.sendTypes);
            put(event.receiveTypes);
        }
    }

    private void makeRoom(int needed) {
        if (end + needed <= CHUNK_BYTES) {
            chunk = Arrays.copyOf(chunk, Math.min(CHUNK_BYTES, Math.max(2 * chunk.length, end + needed)));
            return;
        }
        if (fullCount == fullChunks.length) {
            fullChunks = Arrays.copyOf(fullChunks, 2 * fullCount + 1);
        }
        if (chunk.length - end > 2 * FIXED_BYTES) {
            chunk = Arrays.copyOf(chunk, end);
        } else if (end < chunk.length) {
            chunk[end] = Encoding.END_OF_CHUNK;
        }
        fullChunks[fullCount++] = chunk;
        chunk = new byte[Math.max(CHUNK_BYTES, needed)];
        end = 0;
    }

    private void put(long[] values) {
        put(values.length);
        for (long value : values) put(value);
    }

    private void put(int[] values) {
        put(values.length);
        for (int value : values) put(value);
    }

    private void put(long value) {
        byte[] bytes = chunk;
        int at = end;
        while ((value & ~0x7FL) != 0) {
            bytes[at++] = (byte) (value | 0x80);
            value >>>= 7;
        }
        bytes[at] = (byte) value;
        end = at + 1;
    }

    private void putFourBytes(int value) {
        byte[] bytes = chunk;
        int at = end;
        bytes[at] = (byte) (value >>> 24);
        bytes[at + 1] = (byte) (value >>> 16);
        bytes[at + 2] = (byte) (value >>> 8);
        bytes[at + 3] = (byte) value;
        end = at + Integer.BYTES;
    }

    private static void putPadded(byte[] bytes, int at, long value) {
        for (int i = 0; i < PADDED_BYTES; i++) {
            bytes[at + i] = (byte) ((value >>> (7 * i) & 0x7F) | (i < PADDED_BYTES - 1 ? 0x80 : 0));
        }
    }
}
