/** The sweep command, and its reports. */
@NullMarked
package org.smpireplay.cli.sweep;

import org.jspecify.annotations.NullMarked;
