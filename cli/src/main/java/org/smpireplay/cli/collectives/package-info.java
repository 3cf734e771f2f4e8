/** The collectives command: lists the catalogue, races its algorithms, and writes the winners as a selector table. */
@NullMarked
package org.smpireplay.cli.collectives;

import org.jspecify.annotations.NullMarked;
