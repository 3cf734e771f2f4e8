package org.smpireplay.cli.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Seeds with a few lines, words, numbers or bytes changed. Most stay well formed, so they reach the checks behind a
 * parser, which a fuzzer that changes only bytes is slow to find.
 */
final class Mutants {
    private static final Pattern WORD = Pattern.compile("[A-Za-z_][\\w./-]{0,40}");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(?:\\.\\d+)?(?:e-?\\d+)?");
    private static final List<String> EXTREMES = List.of(("0 -1 1 2 3 0.5 64 65535 16000000 2147483647 2147483648"
                    + " -2147483648 1125899906842624 4611686018427387904 9223372036854775807 -9223372036854775808"
                    + " 1e18 1e30 1e-30 1e300 1.7e308 1e-300 5e-324 1e999 NaN Infinity")
            .split(" "));
    private static final byte[] EXTREME_BYTES = {0, 1, 2, 3, 4, 8, 127, -128, -1};

    private final List<String> seeds;
    private final List<String> words;
    private final Random random;

    Mutants(List<byte[]> seeds, long randomSeed) {
        this.seeds = seeds.stream().map(seed -> new String(seed, ISO_8859_1)).toList();
        Set<String> found = new TreeSet<>(EXTREMES);
        this.seeds.forEach(seed -> WORD.matcher(seed).results().forEach(word -> found.add(word.group())));
        words = List.copyOf(found);
        random = new Random(randomSeed);
    }

    /** The seeds' words, and numbers at the edges of their types. */
    List<String> words() {
        return words;
    }

    byte[] next() {
        String text = any(seeds);
        boolean binary = text.indexOf('\0') >= 0;
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            text = binary ? changeByte(text) : change(text);
        }
        return text.getBytes(ISO_8859_1);
    }

    private String change(String text) {
        return switch (random.nextInt(10)) {
            case 0, 1, 2 -> replaceOne(text, NUMBER, any(EXTREMES));
            case 3 -> replaceOne(text, NUMBER, Integer.toString(random.nextInt(5)));
            case 4 -> replaceOne(text, WORD, any(words));
            case 5 -> replaceOne(text, random.nextBoolean() ? WORD : NUMBER, "");
            case 6 -> changeByte(text);
            default -> changeLines(text);
        };
    }

    private String replaceOne(String text, Pattern pattern, String replacement) {
        List<MatchResult> matches = pattern.matcher(text).results().toList();
        if (matches.isEmpty()) {
            return text;
        }
        MatchResult match = any(matches);
        return text.substring(0, match.start()) + replacement + text.substring(match.end());
    }

    private String changeByte(String text) {
        StringBuilder changed = new StringBuilder(text.isEmpty() ? " " : text);
        int value = random.nextBoolean() ? random.nextInt() : EXTREME_BYTES[random.nextInt(EXTREME_BYTES.length)];
        changed.setCharAt(random.nextInt(changed.length()), (char) (value & 0xFF));
        return changed.toString();
    }

    private String changeLines(String text) {
        List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
        int line = random.nextInt(lines.size());
        switch (random.nextInt(4)) {
            case 0 -> lines.remove(line);
            case 1 -> lines.add(line, any(lines));
            case 2 -> Collections.swap(lines, line, random.nextInt(lines.size()));
            default -> lines.add(line, any(any(seeds).lines().toList()));
        }
        return String.join("\n", lines);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
