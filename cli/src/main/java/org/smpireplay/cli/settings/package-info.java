/** The {@code settings} command, which prints the catalogue. */
@NullMarked
package org.smpireplay.cli.settings;

import org.jspecify.annotations.NullMarked;
