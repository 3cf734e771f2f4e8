/** Plans each collective call: reads its arguments, chooses its algorithm, and has that write a script. */
@NullMarked
package org.smpireplay.engine.collective;

import org.jspecify.annotations.NullMarked;
