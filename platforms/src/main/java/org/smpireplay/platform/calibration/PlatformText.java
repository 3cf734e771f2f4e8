package org.smpireplay.platform.calibration;

import static org.smpireplay.platform.format.Values.fields;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.calibration.tables.CallTimes;
import org.smpireplay.platform.calibration.tables.Measurement;
import org.smpireplay.platform.format.PlatformDocument;
import org.smpireplay.platform.format.Values;
import org.smpireplay.platform.yaml.YamlNode;
import org.smpireplay.platform.yaml.YamlWriter;

/** Writes a calibration as a platform file: any number of nodes on one switch. */
public record PlatformText(Calibration calibration, int cores, double speedFlops) {
    /** For nodes of several cores whose inside was not measured. */
    public static final String ASSUMED_LATENCY = "300ns";

    public static final String ASSUMED_BANDWIDTH = "10GB/s";

    private static final MathContext DIGITS = new MathContext(4);
    private static final double NEGLIGIBLE_SECONDS = 1e-16;
    /** The engine's limit where a platform gives none. */
    private static final String DEFAULT_LIMIT = "64KiB";

    private static final List<String> LIMITS = List.of("eager-limit", "detached-limit");
    private static final List<Map.Entry<String, Function<Costs, Line>>> OVERHEADS = List.of(
            Map.entry("send-overhead", Costs::send),
            Map.entry("isend-overhead", Costs::isend),
            Map.entry("send-tail", Costs::tail),
            Map.entry("receive-overhead", Costs::receive));

    public String yaml() throws IOException {
        StringWriter text = new StringWriter();
        text.write("# Written by smpi-replay calibrate. The cores' speed and the single switch were not measured.\n");
        YamlWriter.writeYaml(document(), text);
        return text.toString();
    }

    public String json() throws IOException {
        StringWriter text = new StringWriter();
        YamlWriter.writeJson(document(), text);
        return text.toString();
    }

    private YamlNode document() {
        Map<String, Object> root = fields("version", PlatformDocument.VERSION, "description", description());
        root.put("nodes", fields("count", "auto", "cores", cores, "speed", Values.speed(speedFlops)));
        if (calibration.intraNode != null || cores > 1) {
            root.put("intra-node", intraNode());
        }
        Map<String, Object> network = fields("bandwidth", bandwidth(calibration.capacityBytesPerSecond));
        calibration.limiterBytesPerSecond.ifPresent(limiter -> network.put("limiter", bandwidth(limiter)));
        network.putAll(costs(calibration.network));
        root.put("network", network);
        if (calibration.pipelined) {
            root.put("settings", fields("network.pipelined", true));
        }
        return YamlNode.of(root, YamlNode.Place.of("", Origin.NOWHERE));
    }

    private String description() {
        List<String> sources =
                new ArrayList<>(List.of(calibration.networkTable().format()));
        calibration.streams.stream().map(Measurement::format).forEach(sources::add);
        calibration.intraNodeTable().ifPresent(table -> sources.add("inside a node, " + table.format()));
        return "Calibrated from " + String.join("; ", sources);
    }

    /** The section would inherit the network's limits and overheads, which were not measured for it. */
    private Map<String, Object> intraNode() {
        PathFit fit = calibration.intraNode;
        Map<String, Object> section =
                fit == null ? fields("latency", ASSUMED_LATENCY, "bandwidth", ASSUMED_BANDWIDTH) : costs(fit);
        if (calibration.networkTable().calls() != null) {
            LIMITS.forEach(key -> section.putIfAbsent(key, DEFAULT_LIMIT));
        }
        overheadsOf(calibration.network).forEach(overhead -> section.putIfAbsent(overhead.getKey(), "0s"));
        return section;
    }

    private static Map<String, Object> costs(PathFit fit) {
        List<Object> rows = new ArrayList<>();
        for (Costs row : fit.rows()) {
            rows.add(fields(
                    "from", size(row.fromBytes()),
                    "latency", time(row.wire().seconds()),
                    "bandwidth", bandwidth(1 / row.wire().secondsPerByte())));
        }
        Map<String, Object> section = fields("costs", rows);
        CallTimes calls = fit.table().calls();
        if (calls != null) {
            LIMITS.forEach(key -> section.put(key, size(calls.eagerLimitBytes())));
        }
        overheadsOf(fit).forEach(overhead -> section.put(overhead.getKey(), overhead(fit.rows(), overhead.getValue())));
        return section;
    }

    private static List<Map.Entry<String, Function<Costs, Line>>> overheadsOf(PathFit fit) {
        return OVERHEADS.stream()
                .filter(overhead ->
                        !fit.rows().stream().map(overhead.getValue()).allMatch(Line.ZERO::equals))
                .toList();
    }

    /** An overhead has no envelope, and no row from one byte. */
    private static List<Object> overhead(List<Costs> costs, Function<Costs, Line> part) {
        Map<Long, Object> rows = new TreeMap<>();
        Line previous = null;
        for (Costs row : costs) {
            Line line = part.apply(row);
            long from = row.fromBytes() == 1 ? 2 : row.fromBytes();
            if (!line.equals(previous)) {
                rows.put(
                        from,
                        fields("from", size(from), "time", time(line.at(0)), "per-byte", time(line.secondsPerByte())));
            }
            previous = line;
        }
        return List.copyOf(rows.values());
    }

    private static Object size(long bytes) {
        if (bytes == 0 || bytes % 1024 != 0) {
            return bytes;
        }
        return bytes % (1 << 20) == 0 ? (bytes >> 20) + "MiB" : (bytes >> 10) + "KiB";
    }

    private static String time(double seconds) {
        return Values.time(seconds < NEGLIGIBLE_SECONDS ? 0 : rounded(seconds));
    }

    private static String bandwidth(double bytesPerSecond) {
        return Values.bandwidth(rounded(bytesPerSecond));
    }

    private static double rounded(double value) {
        return new BigDecimal(value, DIGITS).doubleValue();
    }
}
