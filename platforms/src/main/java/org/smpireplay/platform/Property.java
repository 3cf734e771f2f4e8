package org.smpireplay.platform;

/** A key and a value as the user wrote them. The engine's catalogue of settings gives them their meaning. */
public record Property(String key, String value, Origin origin) {}
