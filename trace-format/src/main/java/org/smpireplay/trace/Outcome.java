package org.smpireplay.trace;

/** What the recording knows about how a poll, a wait for some of a set, or a cancel turned out. */
public enum Outcome {
    /** Nothing: the replay decides. */
    UNKNOWN,
    /** It succeeded, for exactly the event's members. The replay waits for them. */
    COMPLETED,
    /** It completed nothing. One event stands for a whole run of such polls, {@code count} of them. */
    FAILED
}
