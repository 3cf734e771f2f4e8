package org.smpireplay.engine.analysis;

/**
 * What one link carried.
 *
 * @param bytes the messages' own, without envelopes or acknowledgements
 * @param saturatedSeconds how long the flows on it used all of its bandwidth
 */
public record LinkLoad(String name, double bandwidthBytesPerSecond, long bytes, double saturatedSeconds) {}
