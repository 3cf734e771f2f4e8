/** The {@code run} command, its smpirun form, and the reports of one prediction. */
@NullMarked
package org.smpireplay.cli.run;

import org.jspecify.annotations.NullMarked;
