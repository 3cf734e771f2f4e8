package org.smpireplay.platform.calibration;

import java.util.List;

/** The line for the sizes from {@code fromBytes} up to the next segment's, and the points that it was fitted to. */
record Segment(long fromBytes, Line line, List<Point> points) {}
