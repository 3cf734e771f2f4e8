package org.smpireplay.trace;

/** A trace that cannot be read, through no fault of ours. The message gives the place and the cause. */
public final class TraceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TraceException(Position position, String cause) {
        super(position + ": " + cause);
    }
}
