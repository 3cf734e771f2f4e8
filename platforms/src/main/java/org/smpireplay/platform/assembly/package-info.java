/** Turns a description into a machine: numbers its hosts and links, resolves names, and routes between zones. */
@NullMarked
package org.smpireplay.platform.assembly;

import org.jspecify.annotations.NullMarked;
