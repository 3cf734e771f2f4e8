/** What a trace holds and what is wrong with it, found in one pass with no platform. */
@NullMarked
package org.smpireplay.trace.summary;

import org.jspecify.annotations.NullMarked;
