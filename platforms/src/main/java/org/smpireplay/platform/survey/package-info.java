/** Figures that sum up a platform's network. */
@NullMarked
package org.smpireplay.platform.survey;

import org.jspecify.annotations.NullMarked;
