/** MPI datatypes as immutable values. */
@NullMarked
package org.smpireplay.trace.datatype;

import org.jspecify.annotations.NullMarked;
