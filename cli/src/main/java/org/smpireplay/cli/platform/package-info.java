/** The {@code platform} command: lists, shows, routes on and converts platforms. */
@NullMarked
package org.smpireplay.cli.platform;

import org.jspecify.annotations.NullMarked;
