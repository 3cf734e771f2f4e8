package org.smpireplay.platform.calibration.tables;

/**
 * The seconds that a rank spends inside MPI's calls.
 *
 * @param eagerLimitBytes the least size whose send waits for its receive
 * @param receive of a message that has arrived
 * @param exchange of an {@code MPI_Sendrecv} that both ranks enter together
 */
public record CallTimes(long eagerLimitBytes, Curve send, Curve isend, Curve receive, Curve exchange) {}
