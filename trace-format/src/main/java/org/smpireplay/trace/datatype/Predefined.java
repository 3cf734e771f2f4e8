package org.smpireplay.trace.datatype;

import java.util.Locale;

/** MPI's named datatypes, as on x86-64 Linux. */
public enum Predefined implements Datatype {
    BYTE(1),
    CHAR(1),
    SHORT(2),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8);

    private final int sizeBytes;

    Predefined(int sizeBytes) {
        this.sizeBytes = sizeBytes;
    }

    /** This type's id in every recording. */
    @SuppressWarnings("EnumOrdinal") // ids live in memory only
    public int id() {
        return ordinal();
    }

    @Override
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public long sizeBytes() {
        return sizeBytes;
    }

    @Override
    public long blocks(long count) {
        return Math.min(count, 1);
    }

    @Override
    public boolean accepts(Datatype sent) {
        return sent.equals(this) || this == BYTE || sent.equals(BYTE);
    }
}
