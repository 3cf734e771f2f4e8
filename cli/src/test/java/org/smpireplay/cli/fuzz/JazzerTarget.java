package org.smpireplay.cli.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What {@code bench/fuzz} gives to Jazzer, which calls these two static methods by name. */
public final class JazzerTarget {
    private static Reader reader;

    private JazzerTarget() {}

    /** The arguments are a reader's name, and the folder that gets the first corpus and the dictionary. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        reader = Reader.valueOf(arguments[0].toUpperCase(Locale.ROOT).replace('-', '_'));
        Path work = Path.of(arguments[1]);
        List<byte[]> seeds = Seeds.of(reader);
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(work.resolve("corpus").resolve("seed-" + i), seeds.get(i));
        }
        Files.write(
                work.resolve("dictionary"),
                new Mutants(seeds, 0)
                        .words().stream().map(word -> '"' + word + '"').toList());
    }

    public static void fuzzerTestOneInput(byte[] input) {
        reader.check(input);
    }
}
