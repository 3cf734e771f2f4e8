/** The HTML report: one page that works offline, and stays small for any trace. */
@NullMarked
package org.smpireplay.cli.report;

import org.jspecify.annotations.NullMarked;
