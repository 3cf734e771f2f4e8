/** Puts an explanation into words, tables and JSON. */
@NullMarked
package org.smpireplay.cli.explain;

import org.jspecify.annotations.NullMarked;
