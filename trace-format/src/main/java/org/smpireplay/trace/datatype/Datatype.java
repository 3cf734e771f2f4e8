package org.smpireplay.trace.datatype;

/** An MPI datatype. Implementations are immutable and compare by value. */
public sealed interface Datatype permits Predefined, Derived {
    /** The name that messages use. */
    String label();

    /** Where one element lies in memory. */
    Layout layout();

    /** The bytes of data in one element, holes excluded. */
    default long sizeBytes() {
        return layout().sizeBytes();
    }

    /** How many separate runs of bytes there are in {@code count} consecutive elements; at most 1 if contiguous. */
    default long blocks(long count) {
        return layout().blocks(count);
    }

    /** False only if a message of the given type certainly breaks MPI's type matching when received as this one. */
    default boolean accepts(Datatype sent) {
        return equals(sent) || Signature.of(this).accepts(Signature.of(sent));
    }
}
