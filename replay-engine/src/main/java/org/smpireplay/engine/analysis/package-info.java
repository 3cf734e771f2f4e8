/** Explains a prediction: where the time goes, and what would shorten it. */
@NullMarked
package org.smpireplay.engine.analysis;

import org.jspecify.annotations.NullMarked;
