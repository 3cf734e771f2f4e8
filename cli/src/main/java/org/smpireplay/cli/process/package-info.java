/** Other programs: finding them, running them, and quoting words for a shell. */
@NullMarked
package org.smpireplay.cli.process;

import org.jspecify.annotations.NullMarked;
