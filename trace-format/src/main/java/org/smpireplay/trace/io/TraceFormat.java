package org.smpireplay.trace.io;

import java.io.IOException;
import org.smpireplay.trace.Recording;

/** A way of storing traces. {@link TraceFiles} lists them. */
public interface TraceFormat {
    /** Whether the source is meant to be in this format, judged by its path or its first line. */
    boolean recognises(TraceSource source) throws IOException;

    Recording read(TraceSource source, ReadOptions options) throws IOException;
}
