package org.smpireplay.api;

import java.io.IOException;
import java.nio.file.Path;
import org.smpireplay.trace.Recording;
import org.smpireplay.trace.io.ReadOptions;
import org.smpireplay.trace.io.TraceFiles;

/** What an MPI program did. Immutable: read it once, and replay it from any number of threads. */
public final class Trace {
    final Recording recording;

    private Trace(Recording recording) {
        this.recording = recording;
    }

    /**
     * Reads a trace file, an index file, a folder of rank files or an OTF2 archive.
     *
     * @throws ReplayException if it is malformed
     */
    public static Trace read(Path path) throws IOException {
        return new Trace(ReplayException.guard(() -> TraceFiles.read(path, ReadOptions.DEFAULT)));
    }

    public int ranks() {
        return recording.ranks();
    }
}
