/** Reads OTF2 archives, as Score-P and EZTrace write them, into recordings. */
@NullMarked
package org.smpireplay.trace.otf2;

import org.jspecify.annotations.NullMarked;
