package org.smpireplay.platform;

/** Something in a platform that the user should hear about. The kind is a stable name for programs. */
public record Notice(String kind, Origin origin, String message) {
    @Override
    public String toString() {
        return (origin.file().isEmpty() ? "" : origin + ": ") + message + " [" + kind + "]";
    }
}
