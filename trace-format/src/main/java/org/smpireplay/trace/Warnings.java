package org.smpireplay.trace;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Groups warnings by kind. Threads may share it: the example kept for a kind is the one that comes first by file and
 * line, whatever the order of arrival.
 */
public final class Warnings {
    private final Map<String, Warning> byKind = new TreeMap<>();

    /** Notes something that the replay had to assume. */
    public void guess(String kind, Position position, String message) {
        add(new Warning(kind, true, position, message, 1));
    }

    /** Notes something that the user should know, although nothing was assumed. */
    public void notice(String kind, Position position, String message) {
        add(new Warning(kind, false, position, message, 1));
    }

    public synchronized void add(Warning warning) {
        byKind.merge(warning.kind(), warning, Warnings::merged);
    }

    public synchronized List<Warning> toList() {
        return List.copyOf(byKind.values());
    }

    private static Warning merged(Warning a, Warning b) {
        Warning first = precedes(b.position(), a.position()) ? b : a;
        return new Warning(first.kind(), first.guess(), first.position(), first.message(), a.count() + b.count());
    }

    /** Shorter names come first, which puts numbered files in the order of their numbers. */
    private static boolean precedes(Position a, Position b) {
        int byLength = Integer.compare(a.file().length(), b.file().length());
        int byFile = byLength != 0 ? byLength : a.file().compareTo(b.file());
        return byFile != 0 ? byFile < 0 : a.line() < b.line();
    }
}
