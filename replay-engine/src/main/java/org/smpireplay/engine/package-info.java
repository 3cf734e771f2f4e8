/** What a run is made of, and what comes out of it. Internal: programs use {@code org.smpireplay.api}. */
@NullMarked
package org.smpireplay.engine;

import org.jspecify.annotations.NullMarked;
