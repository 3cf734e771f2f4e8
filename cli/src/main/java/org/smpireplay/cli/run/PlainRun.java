package org.smpireplay.cli.run;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.smpireplay.cli.output.Format;

/**
 * A short cut for the command lines that scripts run most: {@code run} with a trace, a machine and a format. Picocli needs a
 * tenth of a second to read a command's annotations, which is a third of a short replay. A line is taken only if there is
 * nothing to interpret or to complain of, and gives the command that picocli would.
 */
public final class PlainRun {
    private PlainRun() {}

    /** The command, or nothing if the line is one for picocli. */
    public static Optional<RunCommand> of(List<String> line) {
        Iterator<String> words = line.iterator();
        if (!words.hasNext() || !words.next().equals("run")) {
            return Optional.empty();
        }
        RunCommand command = new RunCommand();
        try {
            return take(words, command) ? Optional.of(command) : Optional.empty();
        } catch (InvalidPathException notAPath) {
            return Optional.empty();
        }
    }

    private static boolean take(Iterator<String> words, RunCommand command) {
        int traces = 0;
        int formats = 0;
        while (words.hasNext()) {
            String word = words.next();
            if (isValue(word)) {
                command.trace = Path.of(word);
                traces++;
                continue;
            }
            String value = words.hasNext() ? words.next() : "";
            if (word.equals("--format") && (value.equals("json") || value.equals("text"))) {
                command.format = value.equals("json") ? Format.JSON : Format.TEXT;
                formats++;
            } else if (!isValue(value) || !command.machine.take(word, value)) {
                return false;
            }
        }
        return traces == 1 && formats <= 1;
    }

    private static boolean isValue(String word) {
        return !word.isEmpty() && !word.startsWith("-");
    }
}
