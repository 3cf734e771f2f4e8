/** Job arrays on Slurm, through its own commands. */
@NullMarked
package org.smpireplay.cli.slurm;

import org.jspecify.annotations.NullMarked;
