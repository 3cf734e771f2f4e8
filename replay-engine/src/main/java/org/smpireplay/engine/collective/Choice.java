package org.smpireplay.engine.collective;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.smpireplay.engine.collective.algorithm.Algorithm;
import org.smpireplay.engine.collective.algorithm.Operation;
import org.smpireplay.engine.collective.selection.Rule;
import org.smpireplay.engine.collective.selection.Selector;
import org.smpireplay.platform.Spelling;

/** Which algorithm each collective call gets. Immutable, so that threads can share it. */
public final class Choice {
    private final Selector selector;
    private final List<Path> files;
    private final Map<Operation, List<Rule>> overrides = new EnumMap<>(Operation.class);

    private Choice(Selector selector, List<Path> files, Map<String, String> algorithmByOperation) {
        this.selector = selector;
        this.files = files;
        for (Map.Entry<String, String> entry : new TreeMap<>(algorithmByOperation).entrySet()) {
            Operation operation = Operation.named(entry.getKey());
            overrides.put(operation, rulesNamed(operation, entry.getValue()));
        }
    }

    /**
     * Reads and checks what the user chose. A bad name gives an {@link IllegalArgumentException} with the valid ones,
     * and a bad table a {@link org.smpireplay.platform.PlatformException}.
     *
     * @param selector {@code default}, {@code ompi}, {@code mpich}, or the path of a table
     * @param baseFolder where a relative path starts
     * @param algorithmByOperation for some of {@link #operations}, the name of an algorithm or of a built-in selector
     */
    public static Choice of(String selector, Path baseFolder, Map<String, String> algorithmByOperation) {
        Selector builtIn = Selector.builtIn(selector);
        if (builtIn != null) {
            return new Choice(builtIn, List.of(), algorithmByOperation);
        }
        Path file = baseFolder.resolve(selector);
        if (!Files.isRegularFile(file)) {
            throw new IllegalArgumentException(
                    "unknown collective selector " + Spelling.quote(selector) + "; choose from "
                            + String.join(", ", Selector.BUILT_IN) + ", or give the path of a selector table");
        }
        return new Choice(Selector.read(file), List.of(file), algorithmByOperation);
    }

    public static List<String> operations() {
        return Operation.labels();
    }

    /** The user's table, if one was read. */
    public List<Path> files() {
        return files;
    }

    /** Whether the operation is left to SimGrid's defaults. */
    boolean isDefault(Operation operation) {
        return selector.isDefault() && !overrides.containsKey(operation);
    }

    /** In order; the last one matches every call. This may parse a table, so keep the result. */
    List<Rule> rules(Operation operation) {
        List<Rule> rules = overrides.get(operation);
        return rules != null ? rules : selector.rules(operation);
    }

    private static List<Rule> rulesNamed(Operation operation, String name) {
        Selector selector = Selector.builtIn(name);
        if (selector != null) {
            return selector.rules(operation);
        }
        Algorithm algorithm = operation.algorithm(name);
        if (algorithm == null) {
            throw new IllegalArgumentException(Selector.unknownAlgorithm(operation, name));
        }
        return List.of(Rule.always(algorithm));
    }
}
