/** Finds a platform by file or preset name, and hands it to the reader of its format. */
@NullMarked
package org.smpireplay.platform.io;

import org.jspecify.annotations.NullMarked;
