/** The record command: preloads the PMPI library, whose C source is among this package's resources. */
@NullMarked
package org.smpireplay.cli.record;

import org.jspecify.annotations.NullMarked;
