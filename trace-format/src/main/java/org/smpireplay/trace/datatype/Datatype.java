package org.smpireplay.trace.datatype;

/** An MPI datatype. Implementations are immutable and compare by value. */
public interface Datatype {
    /** The name that messages use. */
    String label();

    /** The bytes of data in one element, holes excluded. */
    long sizeBytes();

    /** How many separate runs of bytes there are in {@code count} consecutive elements; at most 1 if contiguous. */
    long blocks(long count);

    /** False only if a message of the given type certainly breaks MPI's type matching when received as this one. */
    boolean accepts(Datatype sent);
}
