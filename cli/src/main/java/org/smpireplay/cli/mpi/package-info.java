/** Finds the MPI installation behind a user's launch command, and builds our C sources with it. */
@NullMarked
package org.smpireplay.cli.mpi;

import org.jspecify.annotations.NullMarked;
