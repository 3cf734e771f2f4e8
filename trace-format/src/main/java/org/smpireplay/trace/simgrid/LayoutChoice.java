package org.smpireplay.trace.simgrid;

import org.jspecify.annotations.Nullable;
import org.smpireplay.trace.Position;
import org.smpireplay.trace.TraceException;
import org.smpireplay.trace.Warning;
import org.smpireplay.trace.io.ReadOptions.Layout;
import org.smpireplay.trace.simgrid.Clues.Sign;

/** Whether a trace has tags, told from all of its lines, and what to say about that. */
record LayoutChoice(Layout layout, @Nullable Warning warning) {
    private static final String KIND = "layout";

    static LayoutChoice of(Clues clues) {
        Position tagged = clues.has(Sign.TAGGED) ? clues.first(Sign.TAGGED) : clues.first(Sign.SURELY_COUNT);
        Position untagged = clues.first(Sign.UNTAGGED);
        if (tagged != null && untagged != null) {
            throw new TraceException(
                    untagged,
                    "a message takes PEER TAG COUNT [TYPE], as " + tagged + " shows that this trace has tags; the"
                            + " line is cut short, or in the layout of SimGrid before 3.20");
        }
        if (untagged != null) {
            String message = "read in the layout of SimGrid before 3.20, whose messages have no tags";
            return new LayoutChoice(Layout.UNTAGGED, new Warning(KIND, false, untagged, message, 1));
        }
        Position doubt = clues.first(Sign.MAYBE_TYPE);
        if (tagged != null || doubt == null) {
            return new LayoutChoice(Layout.TAGGED, null);
        }
        // Read with tags, no message would be longer than a few elements.
        boolean old = clues.has(Sign.OLD_STYLE) || clues.has(Sign.HIGH_IN_THE_MIDDLE);
        String message = "the messages fit both PEER TAG COUNT and the older PEER COUNT TYPE; took the "
                + (old ? "older; pass --layout tagged" : "first; pass --layout untagged") + " if that is wrong";
        return new LayoutChoice(old ? Layout.UNTAGGED : Layout.TAGGED, new Warning(KIND, true, doubt, message, 1));
    }
}
