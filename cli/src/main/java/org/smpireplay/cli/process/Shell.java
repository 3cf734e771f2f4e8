package org.smpireplay.cli.process;

/** Text for a POSIX shell. */
public final class Shell {
    private Shell() {}

    /** One word that the shell takes literally. */
    public static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
