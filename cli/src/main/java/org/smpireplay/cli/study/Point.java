package org.smpireplay.cli.study;

import java.util.List;
import org.smpireplay.platform.Blueprint;

/**
 * One combination of a study.
 *
 * @param traces one, or that of each job
 * @param values one for each axis
 */
public record Point(int index, List<TraceName> traces, Blueprint platform, List<Assignment> values) {}
