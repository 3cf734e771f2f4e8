package org.smpireplay.engine.network;

import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Kernel;
import org.smpireplay.engine.settings.Setting;
import org.smpireplay.engine.settings.Settings;
import org.smpireplay.engine.settings.SizeTable;
import org.smpireplay.engine.sharing.IncrementalSharing;
import org.smpireplay.engine.sharing.PlainSharing;
import org.smpireplay.engine.sharing.Sharing;
import org.smpireplay.platform.Machine;

/** Carries messages between hosts. Each idles for its route's latency, and then flows; both depend on its size. */
public final class Network {
    /** What travels with every message. */
    public static final int ENVELOPE_BYTES = 16;

    /** Where it is pipelined, what a slow size loses is spent in the adapters, before the message flows. */
    private record Factors(SizeTable latency, SizeTable bandwidth, boolean pipelined) {
        double flowingBytes(double bytes) {
            double stretched = bytes / bandwidth.factor(bytes);
            return pipelined ? Math.min(bytes, stretched) : stretched;
        }
    }

    private final Paths paths;
    private final Sharing sharing;
    private final Factors betweenHosts;
    private final Factors insideHost;

    public Network(Kernel kernel, Machine machine, Settings settings, Sharing.@Nullable Meter meter) {
        this.paths = new Paths(machine, settings);
        this.sharing = settings.text(Setting.SHARING).equals("reference")
                ? new PlainSharing(kernel, paths::bandwidthBytesPerSecond, meter)
                : new IncrementalSharing(kernel, machine.linkCount(), paths::bandwidthBytesPerSecond, meter);
        this.betweenHosts = new Factors(
                settings.table(Setting.LATENCY_FACTOR),
                settings.table(Setting.BANDWIDTH_FACTOR),
                settings.flag(Setting.PIPELINED));
        this.insideHost = new Factors(
                settings.table(Setting.NODE_LATENCY_FACTOR), settings.table(Setting.NODE_BANDWIDTH_FACTOR), false);
    }

    /** Starts a transfer between two hosts. It never arrives in the instant in which it starts. */
    public void transfer(int source, int destination, long sizeBytes, Runnable whenArrived) {
        Path path = paths.between(source, destination);
        Factors factors = source == destination ? insideHost : betweenHosts;
        double bytes = (double) sizeBytes + ENVELOPE_BYTES;
        sharing.start(path, idleSeconds(path, factors, bytes), factors.flowingBytes(bytes), whenArrived);
    }

    /** How long such a transfer idles before it flows. */
    public double latencySeconds(int source, int destination, long sizeBytes) {
        Factors factors = source == destination ? insideHost : betweenHosts;
        return idleSeconds(paths.between(source, destination), factors, (double) sizeBytes + ENVELOPE_BYTES);
    }

    private double idleSeconds(Path path, Factors factors, double bytes) {
        double seconds = path.latencySeconds * factors.latency().factor(bytes);
        double lostBytes = factors.pipelined() ? bytes / factors.bandwidth().factor(bytes) - bytes : 0;
        return lostBytes > 0 ? seconds + path.secondsAlone(lostBytes, paths::bandwidthBytesPerSecond) : seconds;
    }

    /** How long such a transfer would flow if it had the network to itself. */
    public double secondsAlone(int source, int destination, long sizeBytes) {
        Factors factors = source == destination ? insideHost : betweenHosts;
        double bytes = (double) sizeBytes + ENVELOPE_BYTES;
        return paths.between(source, destination)
                .secondsAlone(factors.flowingBytes(bytes), paths::bandwidthBytesPerSecond);
    }

    public Sharing sharing() {
        return sharing;
    }
}
