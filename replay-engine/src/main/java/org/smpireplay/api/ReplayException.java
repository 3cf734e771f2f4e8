package org.smpireplay.api;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.smpireplay.engine.mpi.CannotCompleteException;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.trace.TraceException;

/** Says why there is no prediction. The message gives the file, the line and the cause. */
public final class ReplayException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean badInput;

    interface Work<T> {
        T get() throws IOException;
    }

    private ReplayException(RuntimeException cause, boolean badInput) {
        super(cause.getMessage(), cause);
        this.badInput = badInput;
    }

    /**
     * True if a file or a setting is malformed. False if the trace is well formed but cannot complete, or if strict mode
     * met a guess.
     */
    public boolean isBadInput() {
        return badInput;
    }

    /** Keeps the internal exceptions from reaching a caller. */
    static <T> T guard(Work<T> work) throws IOException {
        try {
            return work.get();
        } catch (TraceException | PlatformException bad) {
            throw new ReplayException(bad, true);
        } catch (CannotCompleteException stuck) {
            throw new ReplayException(stuck, false);
        } catch (UncheckedIOException unchecked) {
            throw unchecked.getCause();
        }
    }

    static <T> T guardUnchecked(Work<T> work) {
        try {
            return guard(work);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
