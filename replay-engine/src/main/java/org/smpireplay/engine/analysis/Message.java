package org.smpireplay.engine.analysis;

/**
 * One transfer between two ranks, be it for a send, a collective or a one-sided call.
 *
 * @param id counts from 0, in order of departure
 */
public record Message(long id, int sender, int receiver, long sizeBytes, double departureSeconds) {}
