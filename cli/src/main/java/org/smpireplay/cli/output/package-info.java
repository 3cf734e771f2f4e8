/** Tables, units, JSON and files, shared by every command. */
@NullMarked
package org.smpireplay.cli.output;

import org.jspecify.annotations.NullMarked;
