/** YAML and JSON as a tree that knows its lines, so that a mistake is reported where it was made. */
@NullMarked
package org.smpireplay.platform.yaml;

import org.jspecify.annotations.NullMarked;
