/** The catalogue: a file of algorithms for each operation, and the trees, rings and hypercubes that they share. */
@NullMarked
package org.smpireplay.engine.collective.algorithm;

import org.jspecify.annotations.NullMarked;
