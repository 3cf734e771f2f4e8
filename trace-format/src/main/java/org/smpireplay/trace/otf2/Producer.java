package org.smpireplay.trace.otf2;

/** The tool that wrote an archive. OTF2 leaves it to the tool what a collective's byte counts mean. */
enum Producer {
    SCORE_P,
    EZTRACE,
    /** Read by Score-P's conventions. */
    OTHER
}
