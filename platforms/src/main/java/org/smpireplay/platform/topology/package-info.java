/** Regular networks. Each shape lays out its links and computes its routes, with no table. */
@NullMarked
package org.smpireplay.platform.topology;

import org.jspecify.annotations.NullMarked;
