/** Our own platform format: from its tree to a description and settings, and back. */
@NullMarked
package org.smpireplay.platform.format;

import org.jspecify.annotations.NullMarked;
