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

    private record Factors(SizeTable latency, SizeTable bandwidth) {}

    private final Paths paths;
    private final Sharing sharing;
    private final Factors betweenHosts;
    private final Factors insideHost;

    public Network(Kernel kernel, Machine machine, Settings settings, Sharing.@Nullable Meter meter) {
        this.paths = new Paths(machine, settings);
        this.sharing = settings.text(Setting.SHARING).equals("reference")
                ? new PlainSharing(kernel, paths::bandwidthBytesPerSecond, meter)
                : new IncrementalSharing(kernel, machine.linkCount(), paths::bandwidthBytesPerSecond, meter);
        this.betweenHosts =
                new Factors(settings.table(Setting.LATENCY_FACTOR), settings.table(Setting.BANDWIDTH_FACTOR));
        this.insideHost =
                new Factors(settings.table(Setting.NODE_LATENCY_FACTOR), settings.table(Setting.NODE_BANDWIDTH_FACTOR));
    }

    /** Starts a transfer between two hosts. It never arrives in the instant in which it starts. */
    public void transfer(int source, int destination, long sizeBytes, Runnable whenArrived) {
        Path path = paths.between(source, destination);
        Factors factors = source == destination ? insideHost : betweenHosts;
        double bytes = (double) sizeBytes + ENVELOPE_BYTES;
        sharing.start(
                path,
                path.latencySeconds * factors.latency().factor(bytes),
                bytes / factors.bandwidth().factor(bytes),
                whenArrived);
    }

    /** How long such a transfer idles before it flows. */
    public double latencySeconds(int source, int destination, long sizeBytes) {
        Factors factors = source == destination ? insideHost : betweenHosts;
        return paths.between(source, destination).latencySeconds
                * factors.latency().factor((double) sizeBytes + ENVELOPE_BYTES);
    }

    /** How long such a transfer would flow if it had the network to itself. */
    public double secondsAlone(int source, int destination, long sizeBytes) {
        Factors factors = source == destination ? insideHost : betweenHosts;
        double bytes = (double) sizeBytes + ENVELOPE_BYTES;
        return paths.between(source, destination)
                .secondsAlone(bytes / factors.bandwidth().factor(bytes), paths::bandwidthBytesPerSecond);
    }

    public Sharing sharing() {
        return sharing;
    }
}
