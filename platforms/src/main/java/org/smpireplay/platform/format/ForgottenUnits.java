package org.smpireplay.platform.format;

import java.util.ArrayList;
import java.util.List;
import org.smpireplay.platform.Notice;
import org.smpireplay.platform.Units;
import org.smpireplay.platform.yaml.YamlNode;

/** Finds the bare numbers that, read in their base unit, describe no computer: {@code bandwidth: 25}, say. */
final class ForgottenUnits {
    private static final double LEAST_LIKELY_RATE = 1e6;
    private static final double UNLIKELY_SECONDS = 0.1;
    private static final int MOST_NOTICES = 10;
    private static final List<String> OTHER_BANDWIDTHS = List.of("limiter", "capacity");

    private final List<Notice> notices = new ArrayList<>();

    private ForgottenUnits() {}

    static List<Notice> in(YamlNode root) {
        ForgottenUnits search = new ForgottenUnits();
        search.visit(root);
        return search.notices;
    }

    private void visit(YamlNode node) {
        if (node.isList()) {
            for (YamlNode item : node.items()) {
                visit(item);
            }
        } else if (node.isMap()) {
            for (String key : node.keys()) {
                YamlNode value = node.get(key);
                if (value.isScalar()) {
                    check(key, value, node.place().key().equals("access"));
                } else if (!key.equals("settings")) {
                    visit(value);
                }
            }
        }
    }

    private void check(String key, YamlNode value, boolean inAccess) {
        if (key.endsWith("latency") || key.endsWith("-overhead") || key.equals("send-tail") || key.equals("time")) {
            if (bareNumber(value) >= UNLIKELY_SECONDS) {
                report(key, value, "seconds", "us");
            }
        } else if (key.equals("speed")) {
            checkRate(key, value, "flops a second", "Gflops");
        } else if (key.endsWith("bandwidth") || OTHER_BANDWIDTHS.contains(key) || inAccess) {
            checkRate(key, value, "bytes a second", "Gbps");
        }
    }

    private void checkRate(String key, YamlNode value, String baseUnit, String likelyUnit) {
        if (bareNumber(value) < LEAST_LIKELY_RATE) {
            report(key, value, baseUnit, likelyUnit);
        }
    }

    /** NaN for any other value. */
    private static double bareNumber(YamlNode value) {
        String text = value.text().strip();
        try {
            return Units.numberLength(text) == text.length() ? Units.number(text) : Double.NaN;
        } catch (IllegalArgumentException notANumber) {
            return Double.NaN;
        }
    }

    private void report(String key, YamlNode value, String baseUnit, String likelyUnit) {
        String number = value.text().strip();
        Notice notice = new Notice(
                "missing-unit",
                value.origin(),
                key + " has no unit, so it is " + number + " " + baseUnit + "; did you mean " + number + likelyUnit
                        + "?");
        if (notices.size() < MOST_NOTICES && !notices.contains(notice)) {
            notices.add(notice);
        }
    }
}
