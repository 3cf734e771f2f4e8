/** The public Java API, which later releases keep working. Every other package is internal, and may change. */
@NullMarked
package org.smpireplay.api;

import org.jspecify.annotations.NullMarked;
