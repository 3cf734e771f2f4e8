package org.smpireplay.cli.check;

import java.util.Locale;

/** How a case ended. */
enum Verdict {
    PASSED,
    /** Its expectation was rewritten. */
    UPDATED,
    SLOWER,
    FASTER,
    OVER_BUDGET,
    NO_EXPECTATION,
    /** It gave no prediction. */
    BROKEN;

    boolean isGood() {
        return this == PASSED || this == UPDATED;
    }

    /** The stable name in JSON and JUnit XML. */
    String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The word in a table, in capitals where it calls for action. */
    String label() {
        return (isGood() ? key() : name()).replace('_', ' ');
    }
}
