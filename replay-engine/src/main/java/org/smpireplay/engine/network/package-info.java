/** Turns a message between two hosts into a latency and a flow. */
@NullMarked
package org.smpireplay.engine.network;

import org.jspecify.annotations.NullMarked;
