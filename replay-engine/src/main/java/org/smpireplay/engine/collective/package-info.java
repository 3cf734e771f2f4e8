/** Collective algorithms, as scripts of point-to-point steps, and the choice between them. */
@NullMarked
package org.smpireplay.engine.collective;

import org.jspecify.annotations.NullMarked;
