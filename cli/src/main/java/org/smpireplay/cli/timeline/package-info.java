/** Streams a replay to a file for a trace viewer. */
@NullMarked
package org.smpireplay.cli.timeline;

import org.jspecify.annotations.NullMarked;
