package org.smpireplay.trace;

/** A place in a file, as messages show it. A line of 0 means the file as a whole. */
public record Position(String file, long line) {
    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line;
    }
}
