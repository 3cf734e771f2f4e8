/** Synthetic traces of common communication patterns, one class a pattern. */
@NullMarked
package org.smpireplay.trace.pattern;

import org.jspecify.annotations.NullMarked;
