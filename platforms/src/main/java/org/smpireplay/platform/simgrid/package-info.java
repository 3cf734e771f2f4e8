/** Reads SimGrid's platform XML, versions 3 to 4.1. */
@NullMarked
package org.smpireplay.platform.simgrid;

import org.jspecify.annotations.NullMarked;
