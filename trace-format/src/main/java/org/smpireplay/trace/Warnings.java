package org.smpireplay.trace;

import java.util.Comparator;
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
        Comparator<Position> order = Comparator.comparingInt(
                        (Position p) -> p.file().length())
                .thenComparing(Position::file)
                .thenComparingLong(Position::line);
        Warning first = order.compare(a.position(), b.position()) <= 0 ? a : b;
        return new Warning(first.kind(), first.guess(), first.position(), first.message(), a.count() + b.count());
    }
}
