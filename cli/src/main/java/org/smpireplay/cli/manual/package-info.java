/** Turns the commands' help into the release archive's man pages and shell completion. */
@NullMarked
package org.smpireplay.cli.manual;

import org.jspecify.annotations.NullMarked;
