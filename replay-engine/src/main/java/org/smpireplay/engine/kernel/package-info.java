/** Simulated time: the clock, timers and the main loop. */
@NullMarked
package org.smpireplay.engine.kernel;

import org.jspecify.annotations.NullMarked;
