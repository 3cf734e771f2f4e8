/** The {@code compare} command, and the account of where two predictions differ, which {@code check} shares. */
@NullMarked
package org.smpireplay.cli.compare;

import org.jspecify.annotations.NullMarked;
