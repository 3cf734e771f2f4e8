/** The command line: thin commands over the engine. */
@NullMarked
package org.smpireplay.cli;

import org.jspecify.annotations.NullMarked;
