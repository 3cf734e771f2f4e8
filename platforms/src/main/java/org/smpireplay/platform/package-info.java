/** The machine that a trace runs on, as the engine sees it. */
@NullMarked
package org.smpireplay.platform;

import org.jspecify.annotations.NullMarked;
