package org.smpireplay.platform.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.smpireplay.platform.Notice;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.calibration.tables.CallTimes;
import org.smpireplay.platform.calibration.tables.Curve;
import org.smpireplay.platform.calibration.tables.Measurement;
import org.smpireplay.platform.calibration.tables.Measurement.Kind;

/** A network, and perhaps the inside of its nodes, fitted to benchmark tables. */
public final class Calibration {
    /** Two benchmarks on one path differ by less than this factor. */
    private static final double OTHER_PATH = 1.6;
    /** A path that gains this much from its second direction counts as fully duplex. */
    private static final double DUPLEX_GAIN = 1.9;

    private static final double CAPACITY_SLACK = 0.9;

    final PathFit network;
    final @Nullable PathFit intraNode;
    final double capacityBytesPerSecond;
    final boolean pipelined;
    /** What a node sends and receives together, if that is less than both directions of its link. */
    final OptionalDouble limiterBytesPerSecond;
    /** The bandwidth tables that were used. */
    final List<Measurement> streams = new ArrayList<>();

    /**
     * Fits the tables.
     *
     * @param betweenNodes ping-pong and bandwidth tables
     * @param insideNode ping-pong tables; if there are none, one of {@code betweenNodes} that is far faster than all
     *     others is taken as such, with a notice
     */
    public Calibration(List<Measurement> betweenNodes, List<Measurement> insideNode, Consumer<Notice> notices) {
        List<Measurement> far = new ArrayList<>(only(betweenNodes, Kind.PING_PONG));
        if (far.isEmpty()) {
            throw new PlatformException(
                    Origin.NOWHERE,
                    "there is no ping-pong table between nodes; give the output of osu_latency, IMB PingPong or"
                            + " NetPIPE, or a CSV of size and time");
        }
        List<Measurement> near = insideNode.isEmpty() ? takeFarFaster(far, notices) : pingPongs(insideNode);
        Measurement pingPong = Repeats.merge(far, notices);
        warnOfOneHost(pingPong, notices);
        Optional<Curve> oneWay = bandwidths(betweenNodes, Kind.BANDWIDTH, pingPong, notices);
        Optional<Curve> twoWay = bandwidths(betweenNodes, Kind.TWO_WAY_BANDWIDTH, pingPong, notices);
        OptionalDouble peak = oneWay.stream().mapToDouble(Curve::peak).findFirst();
        PathFit alone = PathFit.of(pingPong, peak, notices);
        network = oneWay.map(Stream::new).map(alone::refinedBy).orElse(alone);
        intraNode = near.isEmpty() ? null : PathFit.of(Repeats.merge(near, notices), OptionalDouble.empty(), notices);
        capacityBytesPerSecond = Math.max(peak.orElse(0), network.bandwidthBytesPerSecond());
        pipelined = oneWay.isPresent() && new Stream(oneWay.get()).outruns(network, capacityBytesPerSecond);
        double together = twoWay.map(Curve::peak).orElse(network.twoWayGain().orElse(2) * capacityBytesPerSecond);
        limiterBytesPerSecond = together < DUPLEX_GAIN * capacityBytesPerSecond
                ? OptionalDouble.of(Math.max(together, capacityBytesPerSecond))
                : OptionalDouble.empty();
    }

    /** The ping-pong table between nodes, with its repeats merged. */
    public Measurement networkTable() {
        return network.table();
    }

    public Optional<Measurement> intraNodeTable() {
        return Optional.ofNullable(intraNode).map(PathFit::table);
    }

    private static void warnOfOneHost(Measurement table, Consumer<Notice> notices) {
        CallTimes calls = table.calls();
        if (calls != null && calls.oneHost()) {
            String message = "both ranks ran on one host, so no network was measured, and the platform describes only"
                    + " runs inside that host; for a cluster, start them on two nodes (Open MPI: --map-by node)";
            notices.accept(new Notice("one-host", table.origin(), message));
        }
    }

    private static List<Measurement> only(List<Measurement> tables, Kind kind) {
        return tables.stream().filter(table -> table.kind() == kind).toList();
    }

    private static List<Measurement> pingPongs(List<Measurement> tables) {
        for (Measurement table : tables) {
            if (table.kind() != Kind.PING_PONG) {
                throw new PlatformException(table.origin(), "the inside of a node is fitted to ping-pong times only");
            }
        }
        return tables;
    }

    private static List<Measurement> takeFarFaster(List<Measurement> tables, Consumer<Notice> notices) {
        for (int i = 0; i < tables.size() && tables.size() > 1; i++) {
            Measurement table = tables.remove(i);
            if (tables.stream().allMatch(other -> Repeats.ratio(other, table) > OTHER_PATH)) {
                String message = "taken as the table for inside a node, since it is by far the fastest;"
                        + " say so with --intra-node";
                notices.accept(new Notice("assumed-intra-node", table.origin(), message));
                return List.of(table);
            }
            tables.add(i, table);
        }
        return List.of();
    }

    /** Many messages together are never slower than one alone, unless the tables are of different networks. */
    private Optional<Curve> bandwidths(
            List<Measurement> tables, Kind kind, Measurement pingPong, Consumer<Notice> notices) {
        List<Measurement> runs = only(tables, kind);
        if (runs.isEmpty()) {
            return Optional.empty();
        }
        Measurement stream = Repeats.merge(runs, notices);
        if (stream.curve().peak() < CAPACITY_SLACK * PathFit.peakBytesPerSecond(Points.of(pingPong.curve()))) {
            String message = "not used: its best bandwidth is below that of the ping-pong in "
                    + pingPong.origin().file();
            notices.accept(new Notice("tables-disagree", stream.origin(), message));
            return Optional.empty();
        }
        streams.add(stream);
        return Optional.of(stream.curve());
    }
}
