/** The {@code calibrate} command: runs our benchmark, and checks a fitted platform by replaying its tables. */
@NullMarked
package org.smpireplay.cli.calibrate;

import org.jspecify.annotations.NullMarked;
