/** How flows share links: weighted max-min fairness, solved plainly or incrementally. */
@NullMarked
package org.smpireplay.engine.sharing;

import org.jspecify.annotations.NullMarked;
