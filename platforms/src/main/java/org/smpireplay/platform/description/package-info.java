/** A platform as plain immutable values, whichever format it was read from. Names are not yet resolved. */
@NullMarked
package org.smpireplay.platform.description;

import org.jspecify.annotations.NullMarked;
