/** Finds a trace's files, tells their format, and scans text for the readers. */
@NullMarked
package org.smpireplay.trace.io;

import org.jspecify.annotations.NullMarked;
