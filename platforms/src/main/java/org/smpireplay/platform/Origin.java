package org.smpireplay.platform;

/** Where something was written. A line of 0 means the file as a whole. */
public record Origin(String file, int line) {
    /** For what came from the command line or a program. */
    public static final Origin NOWHERE = new Origin("", 0);

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line;
    }
}
