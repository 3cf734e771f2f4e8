package org.smpireplay.engine.mpi;

import java.util.List;
import org.smpireplay.trace.Warning;

/** A well-formed trace whose replay cannot end: a deadlock, ranks that disagree on a collective, or a truncation. */
public final class CannotCompleteException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Warning> warnings;

    public CannotCompleteException(String message) {
        this(message, List.of());
    }

    public CannotCompleteException(String message, List<Warning> warnings) {
        super(message);
        this.warnings = List.copyOf(warnings);
    }

    /** What had been noticed by then, which often includes the cause. */
    public List<Warning> warnings() {
        return warnings;
    }
}
