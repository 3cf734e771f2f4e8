/** The catalogue of settings, and their values for one run. */
@NullMarked
package org.smpireplay.engine.settings;

import org.jspecify.annotations.NullMarked;
