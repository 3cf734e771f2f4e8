package org.smpireplay.trace;

import java.util.List;
import org.smpireplay.trace.datatype.Datatype;
import org.smpireplay.trace.group.Communicator;

/** A trace whose events are held in memory, four to ten bytes for a common one. */
@SuppressWarnings("ArrayRecordComponent") // nothing writes to the arrays, and traces are not compared
record StoredTrace(
        byte[][][] chunksByRank,
        String[] fileByRank,
        long eventCount,
        Datatype[] datatypes,
        Communicator[] communicators,
        List<Window> windows,
        List<String> names,
        List<Warning> warnings,
        Provenance provenance)
        implements Trace {

    @Override
    public int ranks() {
        return chunksByRank.length;
    }

    @Override
    public Cursor cursor(int rank) {
        return new ChunkCursor(chunksByRank[rank]);
    }

    @Override
    public Position position(int rank, long line) {
        return new Position(fileByRank[rank], line);
    }

    @Override
    public Datatype datatype(int id) {
        return datatypes[id];
    }

    @Override
    public Communicator communicator(int id) {
        return communicators[id];
    }

    @Override
    public int communicatorCount() {
        return communicators.length;
    }

    @Override
    public String name(int id) {
        return names.get(id);
    }
}
