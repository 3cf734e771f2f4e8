package org.smpireplay.cli.output;

/** The values of {@code --format} on a command that prints one result. */
public enum Format {
    TEXT,
    JSON
}
