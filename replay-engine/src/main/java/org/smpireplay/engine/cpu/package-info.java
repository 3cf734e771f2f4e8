/** Cores that are shared because ranks outnumber them. */
@NullMarked
package org.smpireplay.engine.cpu;

import org.jspecify.annotations.NullMarked;
