package org.smpireplay.engine.analysis;

/** Why a rank stood idle before anything could move: the time that no faster network would remove by itself. */
public enum WaitState {
    /** The message had not been sent yet. */
    LATE_SENDER,
    /** The message could not leave, because its receive had not been posted yet. */
    LATE_RECEIVER,
    /** A rank that it depended on had not entered the collective yet. */
    COLLECTIVE,
    /** Another rank held the window's lock. */
    LOCK
}
