package org.smpireplay.trace.pattern;

import java.io.IOException;

/** What each rank of a pattern does in one step. */
interface Program {
    void step(int rank, Calls calls) throws IOException;
}
