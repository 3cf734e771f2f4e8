package org.smpireplay.platform.calibration.tables;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.smpireplay.platform.Units;

/** What a column's heading says: its quantity and its unit. It also knows the unit after a number in a cell. */
record Heading(String text, List<String> words) {
    enum Quantity {
        SIZE,
        TIME,
        BANDWIDTH,
        OTHER
    }

    private static final Pattern BETWEEN_WORDS =
            Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll}{3})(?=\\p{Lu})|(?<=Ms|Us)(?=\\p{Lu})");
    private static final Pattern RATE = Pattern.compile("(?i)\\p{L}{0,5}?(?:bytes?|bits?|b)(?:/sec|/s|ps)(?!\\p{L})");
    private static final Pattern TIME_UNIT =
            Pattern.compile("(n|nano|u|\u00b5|\u03bc|micro|m|milli|)(?:s|secs?|seconds?)");
    private static final Pattern SIZE_UNIT =
            Pattern.compile("(|k|ki|kilo|kibi|m|mi|mega|mebi|g|gi|giga|gibi)(?:b|bytes?)|([kmg])i?");
    private static final Set<String> SIZES = Set.of("size", "sizes", "length", "len", "msgsize", "nbytes", "payload");
    private static final Set<String> TIMES = Set.of("time", "times", "latency", "lat", "t", "duration", "rtt", "way");
    private static final Set<String> RATES = Set.of("bandwidth", "bw", "throughput", "rate", "per");
    private static final Set<String> SPREADS = Set.of("std", "stddev", "stdev", "sd", "deviation", "error", "variance");
    private static final Set<String> CENTRES = Set.of("avg", "average", "mean", "median", "way");

    static Heading of(String text) {
        List<String> words = Arrays.stream(BETWEEN_WORDS.split(text))
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        return new Heading(text.strip(), words);
    }

    Quantity quantity() {
        if (hasAny(SPREADS)) {
            return Quantity.OTHER;
        }
        if (hasAny(RATES) || RATE.matcher(text).find()) {
            return Quantity.BANDWIDTH;
        }
        if (hasAny(TIMES) || isRoundTrip() || unit(Quantity.TIME).isPresent()) {
            return Quantity.TIME;
        }
        return hasAny(SIZES) || unit(Quantity.SIZE).isPresent() ? Quantity.SIZE : Quantity.OTHER;
    }

    /** Whether this is the one to take among, say, a least, a mean and a greatest time. */
    boolean isCentral() {
        return hasAny(CENTRES);
    }

    boolean isRoundTrip() {
        return hasAny(Set.of("rtt", "round", "roundtrip")) && !words.contains("half") && !text.matches(".*/ ?2.*");
    }

    /** In bytes, seconds, or bytes a second. The last one named counts. */
    OptionalDouble unit(Quantity quantity) {
        if (quantity == Quantity.BANDWIDTH) {
            Matcher rate = RATE.matcher(text);
            return rate.find() ? OptionalDouble.of(Units.bytesPerSecond("1" + rate.group())) : OptionalDouble.empty();
        }
        for (int i = words.size() - 1; i >= 0; i--) {
            Matcher unit = (quantity == Quantity.TIME ? TIME_UNIT : SIZE_UNIT).matcher(words.get(i));
            if (unit.matches()) {
                String prefix = unit.group(1) != null ? unit.group(1) : unit.group(2);
                return OptionalDouble.of(quantity == Quantity.TIME ? seconds(prefix) : bytes(prefix));
            }
        }
        return OptionalDouble.empty();
    }

    /** Whether a size unit was named that people use both for powers of 1000 and of 1024. */
    boolean hasLooseSizeUnit() {
        return words.stream().anyMatch(word -> word.matches("(k|m|g|kilo|mega|giga)(b|bytes?)?"));
    }

    private boolean hasAny(Set<String> wanted) {
        return words.stream().anyMatch(wanted::contains);
    }

    private static double seconds(String prefix) {
        return switch (prefix) {
            case "" -> 1;
            case "m", "milli" -> 1e-3;
            case "n", "nano" -> 1e-9;
            default -> 1e-6;
        };
    }

    /** Benchmarks step through powers of two, so their kB is 1024 bytes. */
    private static double bytes(String prefix) {
        return prefix.isEmpty() ? 1 : Math.pow(1024, 1 + "kmg".indexOf(prefix.charAt(0)));
    }
}
