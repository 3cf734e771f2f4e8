package org.smpireplay.trace.datatype;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** MPI's named datatypes, as on x86-64 Linux. Each constant is MPI's name without its prefix. */
public enum Predefined implements Datatype {
    BYTE(1),
    CHAR(1),
    SHORT(2),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8),
    PACKED(1),
    LONG_LONG(8),
    LONG_DOUBLE(16),
    SIGNED_CHAR(1),
    UNSIGNED_CHAR(1),
    UNSIGNED_SHORT(2),
    UNSIGNED(4),
    UNSIGNED_LONG(8),
    UNSIGNED_LONG_LONG(8),
    WCHAR(4),
    C_BOOL(1),
    INT8_T(1),
    INT16_T(2),
    INT32_T(4),
    INT64_T(8),
    UINT8_T(1),
    UINT16_T(2),
    UINT32_T(4),
    UINT64_T(8),
    C_FLOAT_COMPLEX(8, 4),
    C_DOUBLE_COMPLEX(16, 8),
    C_LONG_DOUBLE_COMPLEX(32, 16),
    AINT(8),
    OFFSET(8),
    COUNT(8),

    CXX_BOOL(1),
    CXX_FLOAT_COMPLEX(8, 4),
    CXX_DOUBLE_COMPLEX(16, 8),
    CXX_LONG_DOUBLE_COMPLEX(32, 16),

    CHARACTER(1),
    LOGICAL(4),
    INTEGER(4),
    REAL(4),
    DOUBLE_PRECISION(8),
    COMPLEX(8, 4),
    DOUBLE_COMPLEX(16, 8),
    LOGICAL1(1),
    LOGICAL2(2),
    LOGICAL4(4),
    LOGICAL8(8),
    INTEGER1(1),
    INTEGER2(2),
    INTEGER4(4),
    INTEGER8(8),
    INTEGER16(16),
    REAL2(2),
    REAL4(4),
    REAL8(8),
    REAL16(16),
    COMPLEX8(8, 4),
    COMPLEX16(16, 8),
    COMPLEX32(32, 16),

    FLOAT_INT(FLOAT, INT),
    DOUBLE_INT(DOUBLE, INT),
    LONG_INT(LONG, INT),
    SHORT_INT(SHORT, INT),
    LONG_DOUBLE_INT(LONG_DOUBLE, INT),
    /** MPI_2INT; the other names that start with a digit are spelt likewise. */
    TWO_INT(INT, INT),
    TWO_INTEGER(INTEGER, INTEGER),
    TWO_REAL(REAL, REAL),
    TWO_DOUBLE_PRECISION(DOUBLE_PRECISION, DOUBLE_PRECISION);

    private final String label = name().toLowerCase(Locale.ROOT);
    private final int sizeBytes;
    private final int alignmentBytes;
    private final @Nullable Predefined first;
    private final @Nullable Predefined second;

    Predefined(int sizeBytes) {
        this(sizeBytes, sizeBytes);
    }

    Predefined(int sizeBytes, int alignmentBytes) {
        this.sizeBytes = sizeBytes;
        this.alignmentBytes = alignmentBytes;
        this.first = null;
        this.second = null;
    }

    /** A C structure of two members. */
    Predefined(Predefined first, Predefined second) {
        this.sizeBytes = first.sizeBytes + second.sizeBytes;
        this.alignmentBytes = Math.max(first.alignmentBytes, second.alignmentBytes);
        this.first = first;
        this.second = second;
    }

    /** The type with the given name, in any case and with or without {@code MPI_}; null if there is none. */
    public static @Nullable Predefined named(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        String bare = lower.startsWith("mpi_") ? lower.substring("mpi_".length()) : lower;
        String label =
                switch (bare) {
                    case "long_long_int" -> "long_long";
                    case "c_complex" -> "c_float_complex";
                    default -> bare.startsWith("2") ? "two_" + bare.substring(1) : bare;
                };
        for (Predefined type : values()) {
            if (type.label.equals(label)) {
                return type;
            }
        }
        return null;
    }

    /** This type's id in every recording. */
    @SuppressWarnings("EnumOrdinal") // ids live in memory only
    public int id() {
        return ordinal();
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public long sizeBytes() {
        return sizeBytes;
    }

    @Override
    public long blocks(long count) {
        return first == null || second == null || sizeBytes % alignmentBytes == 0 ? Math.min(count, 1) : count;
    }

    @Override
    public boolean accepts(Datatype sent) {
        return sent.equals(this) || this == BYTE || sent.equals(BYTE);
    }
}
