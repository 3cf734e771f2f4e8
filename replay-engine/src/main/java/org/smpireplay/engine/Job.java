package org.smpireplay.engine;

import org.smpireplay.platform.Placement;
import org.smpireplay.trace.Recording;

/** A trace, the hosts that it runs on, and when it starts. */
public record Job(Recording recording, Placement placement, double startSeconds) {}
