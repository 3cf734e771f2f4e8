package org.smpireplay.engine.analysis;

/**
 * One call of one rank.
 *
 * @param region the name id of the innermost region, or {@code Event.NONE}
 * @param source the name id of the position in the program's source, or {@code Event.NONE}
 */
record Site(int rank, long line, Activity activity, int region, int source) {}
