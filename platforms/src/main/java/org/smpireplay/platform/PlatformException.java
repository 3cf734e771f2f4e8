package org.smpireplay.platform;

/** A platform, hostfile, measurement or setting that cannot be used. The message gives the place and the cause. */
public final class PlatformException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public PlatformException(Origin origin, String cause) {
        super(origin.file().isEmpty() ? cause : origin + ": " + cause);
    }
}
