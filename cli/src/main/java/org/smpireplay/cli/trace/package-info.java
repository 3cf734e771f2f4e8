/** The commands that look into, convert and generate traces. */
@NullMarked
package org.smpireplay.cli.trace;

import org.jspecify.annotations.NullMarked;
