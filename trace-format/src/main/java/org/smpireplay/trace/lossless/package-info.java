/** Our own text format, which says all that a recording holds: its parser, link pass and writer. */
@NullMarked
package org.smpireplay.trace.lossless;

import org.jspecify.annotations.NullMarked;
