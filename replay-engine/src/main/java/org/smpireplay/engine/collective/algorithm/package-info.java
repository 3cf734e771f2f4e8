/** The catalogue: one enum of algorithms for each operation, and the building blocks that they share. */
@NullMarked
package org.smpireplay.engine.collective.algorithm;

import org.jspecify.annotations.NullMarked;
