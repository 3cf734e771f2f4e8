package org.smpireplay.trace;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What is known about the run that a trace came from.
 *
 * @param format the format's name, for people
 * @param files every file that was read, so that a study can tell when the trace has changed
 * @param hostSpeedFlops the recording machine's speed per core, which lets bursts in seconds scale
 * @param measuredSeconds from the last rank's leaving MPI_Init to the last one's entering MPI_Finalize
 * @param hosts the host of each rank, or empty
 */
public record Provenance(
        String format,
        List<Path> files,
        OptionalDouble hostSpeedFlops,
        OptionalDouble measuredSeconds,
        List<String> hosts) {

    /** For a trace that says nothing about its run. */
    public static Provenance untimed(String format, List<Path> files) {
        return new Provenance(format, files, OptionalDouble.empty(), OptionalDouble.empty(), List.of());
    }
}
