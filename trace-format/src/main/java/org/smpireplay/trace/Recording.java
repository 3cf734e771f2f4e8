package org.smpireplay.trace;

import java.util.List;
import org.smpireplay.trace.datatype.Datatype;
import org.smpireplay.trace.group.Communicator;

/**
 * A whole trace, read and linked: every id in an event is valid in the tables here, every peer and root is in range,
 * every list has the length that its communicator asks for, and no count times its type's size overflows. Immutable,
 * so that threads can share it.
 */
public final class Recording {
    private final byte[][][] chunksByRank;
    private final String[] fileByRank;
    private final long eventCount;
    private final Datatype[] datatypes;
    private final Communicator[] communicators;
    private final List<Window> windows;
    private final List<String> names;
    private final List<Warning> warnings;
    private final Provenance provenance;

    Recording(RecordingBuilder builder, EventLog[] logs, String[] fileByRank, Provenance provenance) {
        this.chunksByRank = new byte[logs.length][][];
        long events = 0;
        for (int rank = 0; rank < logs.length; rank++) {
            chunksByRank[rank] = logs[rank].chunks();
            events += logs[rank].size();
        }
        this.eventCount = events;
        this.fileByRank = fileByRank.clone();
        this.datatypes = builder.datatypes().toArray(new Datatype[0]);
        this.communicators = builder.communicators(logs.length).toArray(new Communicator[0]);
        this.windows = builder.windows();
        this.names = builder.names();
        this.warnings = builder.warnings().toList();
        this.provenance = provenance;
    }

    public int ranks() {
        return chunksByRank.length;
    }

    public Cursor cursor(int rank) {
        return new Cursor(chunksByRank[rank]);
    }

    public Position position(int rank, long line) {
        return new Position(fileByRank[rank], line);
    }

    public long eventCount() {
        return eventCount;
    }

    public Datatype datatype(int id) {
        return datatypes[id];
    }

    public Communicator communicator(int id) {
        return communicators[id];
    }

    public int communicatorCount() {
        return communicators.length;
    }

    public List<Window> windows() {
        return windows;
    }

    /** The name of a region, a source position or an unmodelled call. */
    public String name(int id) {
        return names.get(id);
    }

    /** What the reader guessed or found odd. */
    public List<Warning> warnings() {
        return warnings;
    }

    public Provenance provenance() {
        return provenance;
    }
}
