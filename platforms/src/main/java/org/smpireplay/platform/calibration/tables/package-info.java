/** Reads the output of MPI benchmarks, one class a format. {@link Measurements} is the way in. */
@NullMarked
package org.smpireplay.platform.calibration.tables;

import org.jspecify.annotations.NullMarked;
