/** The point-to-point steps that an algorithm writes and the engine runs. */
@NullMarked
package org.smpireplay.engine.collective.script;

import org.jspecify.annotations.NullMarked;
