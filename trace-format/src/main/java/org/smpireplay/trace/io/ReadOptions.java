package org.smpireplay.trace.io;

import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * What the user knows about a trace that the trace does not say.
 *
 * @param layout which generation of SimGrid's format a time-independent trace is in
 * @param typeSizeBytes the size of one element of the derived datatypes whose size SimGrid's tracer lost
 * @param ranks the number of ranks that the user expects
 */
public record ReadOptions(Layout layout, OptionalLong typeSizeBytes, OptionalInt ranks) {
    public static final ReadOptions DEFAULT = new ReadOptions(Layout.AUTO, OptionalLong.empty(), OptionalInt.empty());

    /** The generations of SimGrid's time-independent format. */
    public enum Layout {
        /** Tell it from the whole trace. */
        AUTO,
        /** Since SimGrid 3.20: {@code send DST TAG COUNT [TYPE]}. */
        TAGGED,
        /** Before that: {@code send DST COUNT [TYPE]}. */
        UNTAGGED
    }

    public ReadOptions withLayout(Layout chosen) {
        return new ReadOptions(chosen, typeSizeBytes, ranks);
    }

    public ReadOptions withTypeSizeBytes(long sizeBytes) {
        return new ReadOptions(layout, OptionalLong.of(sizeBytes), ranks);
    }

    public ReadOptions withRanks(int count) {
        return new ReadOptions(layout, typeSizeBytes, OptionalInt.of(count));
    }
}
