/** Selectors: first-match tables that give each call its algorithm. */
@NullMarked
package org.smpireplay.engine.collective.selection;

import org.jspecify.annotations.NullMarked;
