/** MPI itself: ranks that follow their traces, matching, protocols, requests and windows. */
@NullMarked
package org.smpireplay.engine.mpi;

import org.jspecify.annotations.NullMarked;
