package org.smpireplay.cli.timeline;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.analysis.Activity;
import org.smpireplay.engine.analysis.Message;

/** One viewer's file format. Ranks are declared first, times never go back, and each rank's spans nest. */
interface TimelineFormat {
    /**
     * A stretch of one rank's time.
     *
     * @param kind null for a region
     */
    record Span(String name, Activity.@Nullable Kind kind) {}

    void declare(int rank, String title) throws IOException;

    void open(int rank, Span span, double seconds) throws IOException;

    void close(int rank, Span span, double seconds) throws IOException;

    void startArrow(Message message) throws IOException;

    void endArrow(Message message, double seconds) throws IOException;

    void finish() throws IOException;
}
