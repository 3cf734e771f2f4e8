package org.smpireplay.platform.calibration.tables;

import java.util.List;

/** The output of one benchmark. A new one is an implementation, and a line in {@link Measurements}. */
interface TableFormat {
    boolean recognises(Source source);

    /** The tables that a calibration can use, which may be none. */
    List<Measurement> read(Source source);
}
