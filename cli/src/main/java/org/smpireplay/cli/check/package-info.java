/** The {@code check} command: a suite of expected runtimes, its baseline, and its reports. */
@NullMarked
package org.smpireplay.cli.check;

import org.jspecify.annotations.NullMarked;
