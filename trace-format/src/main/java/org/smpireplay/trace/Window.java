package org.smpireplay.trace;

/** A window for one-sided calls, over the communicator with the given id. */
public record Window(String name, int communicator) {}
