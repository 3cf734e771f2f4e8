/** MPI groups, communicators and their topologies as immutable values. */
@NullMarked
package org.smpireplay.trace.group;

import org.jspecify.annotations.NullMarked;
