package org.smpireplay.trace;

/**
 * All the doubts of one kind, shown by the first of them.
 *
 * @param kind a stable name for programs, such as {@code lost-type-size}
 * @param guess whether the prediction rests on something that the trace does not say; strict mode refuses these
 */
public record Warning(String kind, boolean guess, Position position, String message, long count) {
    @Override
    public String toString() {
        String place = position.file().isEmpty() ? "" : position + ": ";
        return place + message + (count > 1 ? " (and " + (count - 1) + " more like it)" : "") + " [" + kind + "]";
    }
}
