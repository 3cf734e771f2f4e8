/** SimGrid's time-independent format: its reader, the recovery of what its tracer loses, and its writer. */
@NullMarked
package org.smpireplay.trace.simgrid;

import org.jspecify.annotations.NullMarked;
