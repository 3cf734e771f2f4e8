package org.smpireplay.trace;

import static org.smpireplay.trace.Encoding.BIAS;

/** Decodes the chunks of an {@link EventLog}. */
final class ChunkCursor implements Cursor {
    private static final Op[] OPS = Op.values();
    private static final Outcome[] OUTCOMES = Outcome.values();

    private final byte[][] chunks;
    private int chunkIndex;
    private byte[] chunk;
    private int at;
    private long line;
    private long count;
    private int type;

    ChunkCursor(byte[][] chunks) {
        this.chunks = chunks;
        this.chunk = chunks[0];
    }

    @Override
    public boolean next(Event event) {
        if (isChunkDone() && !nextChunk()) {
            return false;
        }
        int head = chunk[at++];
        line += head >= 0 ? 1 : number();
        int mask = (int) number();
        event.reset(OPS[head & (Encoding.WITH_STEP - 1)], line);
        if ((mask & Encoding.PEER) != 0) event.peer = (int) (number() - BIAS);
        if ((mask & Encoding.TAG) != 0) event.tag = (int) (number() - BIAS);
        if ((mask & Encoding.SIZE) != 0) {
            count = number() - BIAS;
            type = (int) number();
        }
        if ((mask & (Encoding.SIZE | Encoding.SAME_SIZE)) != 0) {
            event.count = count;
            event.type = type;
        }
        if ((mask & Encoding.REQUEST) != 0) event.request = (int) number();
        if ((mask & Encoding.AMOUNT) != 0) event.amount = amount(mask);
        if (mask >= Encoding.FIRST_RARE) readRare(event, mask);
        return true;
    }

    @Override
    public long line() {
        return line;
    }

    private boolean isChunkDone() {
        return at == chunk.length || chunk[at] == Encoding.END_OF_CHUNK;
    }

    private boolean nextChunk() {
        do {
            if (chunkIndex + 1 == chunks.length) {
                return false;
            }
            chunk = chunks[++chunkIndex];
            at = 0;
        } while (isChunkDone());
        return true;
    }

    private double amount(int mask) {
        long bits = fourBytes() << Integer.SIZE;
        return Double.longBitsToDouble((mask & Encoding.FINE_AMOUNT) == 0 ? bits : bits | fourBytes());
    }

    private void readRare(Event event, int mask) {
        if ((mask & Encoding.MEMBERS) != 0) event.members = ids();
        if ((mask & Encoding.SOURCE) != 0) event.source = (int) (number() - BIAS);
        if ((mask & Encoding.RECEIVE_TAG) != 0) event.receiveTag = (int) (number() - BIAS);
        if ((mask & Encoding.RECEIVE_COUNT) != 0) event.receiveCount = number() - BIAS;
        if ((mask & Encoding.RECEIVE_TYPE) != 0) event.receiveType = (int) number();
        if ((mask & Encoding.COMMUNICATOR) != 0) event.communicator = (int) number();
        if ((mask & Encoding.ROOT) != 0) event.root = (int) number();
        if ((mask & Encoding.NAME) != 0) event.name = (int) number();
        if ((mask & Encoding.HANDLE) != 0) event.handle = (int) number();
        if ((mask & Encoding.OUTCOME) != 0) event.outcome = OUTCOMES[(int) number()];
        if ((mask & Encoding.LISTS) != 0) {
            event.sendCounts = counts();
            event.receiveCounts = counts();
            event.sendTypes = ids();
            event.receiveTypes = ids();
        }
        event.inPlace = (mask & Encoding.IN_PLACE) != 0;
        event.commutative = (mask & Encoding.NON_COMMUTATIVE) == 0;
        event.noPrecede = (mask & Encoding.NO_PRECEDE) != 0;
        event.exclusive = (mask & Encoding.EXCLUSIVE) != 0;
    }

    private long[] counts() {
        long[] values = new long[(int) number()];
        for (int i = 0; i < values.length; i++) values[i] = number();
        return values;
    }

    private int[] ids() {
        int[] values = new int[(int) number()];
        for (int i = 0; i < values.length; i++) values[i] = (int) number();
        return values;
    }

    private long fourBytes() {
        byte[] bytes = chunk;
        int i = at;
        at = i + Integer.BYTES;
        return (bytes[i] & 0xFFL) << 24
                | (bytes[i + 1] & 0xFF) << 16
                | (bytes[i + 2] & 0xFF) << 8
                | (bytes[i + 3] & 0xFF);
    }

    private long number() {
        long value = chunk[at++];
        return value >= 0 ? value : longerNumber(value & 0x7F);
    }

    private long longerNumber(long value) {
        for (int shift = 7; ; shift += 7) {
            long next = chunk[at++];
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
