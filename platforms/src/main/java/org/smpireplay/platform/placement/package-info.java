/** Decides which host runs each rank. */
@NullMarked
package org.smpireplay.platform.placement;

import org.jspecify.annotations.NullMarked;
