package org.smpireplay.engine.network;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Kernel;
import org.smpireplay.engine.settings.Setting;
import org.smpireplay.engine.settings.Settings;
import org.smpireplay.engine.settings.SizeTable;
import org.smpireplay.engine.sharing.DirectSharing;
import org.smpireplay.engine.sharing.IncrementalSharing;
import org.smpireplay.engine.sharing.PlainSharing;
import org.smpireplay.engine.sharing.Sharing;
import org.smpireplay.engine.sharing.WindowedSharing;
import org.smpireplay.platform.Machine;

/**
 * Carries messages between ranks, and copies inside a rank. A transfer has three parts, each of which depends on its
 * size: a latency, a time for which it holds its queue, and bytes that flow over shared resources.
 */
public final class Network {
    /** What travels with every message. */
    public static final int ENVELOPE_BYTES = 16;

    private final Kernel kernel;
    private final Paths paths;
    private final Rails rails;
    private final Domains domains;
    private final IntToDoubleFunction capacities;
    private final Sharing sharing;
    private final SizeFactors linkFactors;
    private final SizeFactors nodeFactors;
    private final SizeTable missRatios;
    private final boolean pipelined;
    private final boolean queues;
    private final double adapterGapSeconds;
    private final Int2DoubleOpenHashMap adapterFreeTimes = new Int2DoubleOpenHashMap();
    /** Null unless links have packet queues. Then it carries what goes between nodes. */
    private final @Nullable PacketNetwork packets;

    private int endpoints;

    public Network(Kernel kernel, Machine machine, Settings settings, Sharing.@Nullable Meter linkMeter) {
        this.paths = new Paths(machine, settings);
        this.rails = new Rails(machine);
        this.kernel = kernel;
        this.domains = new Domains(machine, paths, settings);
        this.capacities = number -> domains.bytesPerSecond(paths.numbers.resourceOf(number));
        Sharing.Meter meter = linkMeter == null
                ? null
                : (number, full, now) -> linkMeter.record(paths.numbers.resourceOf(number), full, now);
        this.sharing = solver(settings, meter);
        this.linkFactors =
                new SizeFactors(settings.table(Setting.LATENCY_FACTOR), settings.table(Setting.BANDWIDTH_FACTOR));
        this.nodeFactors = new SizeFactors(
                settings.table(Setting.NODE_LATENCY_FACTOR), settings.table(Setting.NODE_BANDWIDTH_FACTOR));
        this.missRatios = settings.table(Setting.MISS_RATIO);
        this.pipelined = settings.flag(Setting.PIPELINED);
        this.queues = settings.flag(Setting.QUEUES);
        this.adapterGapSeconds = 1 / settings.number(Setting.MESSAGE_RATE);
        this.packets = queues && settings.number(Setting.SEND_WINDOW) > 0
                ? new PacketNetwork(
                        kernel, (from, to) -> between(from, to, Double.MAX_VALUE), capacities, meter, settings)
                : null;
    }

    /** The endpoint of a host's rank with that index. */
    public Endpoint endpoint(int host, int index, int ranksOnHost) {
        return rails.bind(new Endpoint(endpoints++, host, domains.domainOf(host, index), ranksOnHost), index);
    }

    /**
     * Starts a message. It never arrives in the instant in which it starts.
     *
     * @param earlierTrips how many empty messages went ahead of it, whose time its size's latency includes
     * @param whenTaken only where {@link #buffers} holds: it runs once the transport has taken all of the message. If it
     * is {@link Charges} too, it hears how long that would take alone.
     */
    public void transfer(
            Endpoint from,
            Endpoint to,
            long sizeBytes,
            int earlierTrips,
            Pricing pricing,
            @Nullable Charges charges,
            @Nullable Runnable whenTaken,
            Runnable whenArrived) {
        Path path = between(from, to, (double) sizeBytes);
        boolean inside = from.host == to.host;
        double bytes = (double) sizeBytes + ENVELOPE_BYTES;
        SizeFactors factors = (inside ? nodeFactors : linkFactors).at(bytes);
        double latency = path.latencySeconds * factors.latency;
        if (earlierTrips > 0) {
            latency = Math.max(0, latency - earlierTrips * path.latencySeconds * factors.emptyLatency);
        }
        double stretched = factors.stretchedBytes;
        double flowing = inside ? memoryBytes(to, bytes, stretched, pricing) : linkBytes(bytes, stretched);
        double serial = flowing == stretched ? 0 : path.secondsAlone(stretched - flowing, capacities);
        if (!inside && (pipelined || serial < 0)) {
            latency += serial;
        }
        serial = serial < 0 || (pipelined && !inside) ? 0 : serial;

        double factor = pricing.factor(from, to);
        latency = latency < 0 ? 0 : latency * factor;
        if (charges != null) {
            charges.charged(latency, (serial + path.secondsAlone(flowing, capacities)) * factor);
        }
        if (adapterGapSeconds > 0 && !inside) {
            latency += waitForAdapter(rails.adapter(from), adapterGapSeconds * factor);
        }
        if (packets != null && !inside) {
            if (whenTaken instanceof Charges taking) {
                taking.charged(
                        0,
                        (serial + path.secondsAlone(Math.max(0, flowing - packets.bufferBytes), capacities)) * factor);
            }
            packets.send(from, to, latency, serial * factor, flowing * factor, whenTaken, whenArrived);
        } else {
            start(from, to, path, latency, serial * factor, flowing * factor, whenArrived);
        }
    }

    /** Whether the transport between the two takes a message off its sender's hands before it has arrived. */
    public boolean buffers(Endpoint from, Endpoint to) {
        return packets != null && from.host != to.host;
    }

    /** Starts a request or a reply, which waits for its turn but is too small to load a link. */
    public void signal(Endpoint from, Endpoint to, Pricing pricing, @Nullable Charges charges, Runnable whenArrived) {
        Path path = between(from, to, 0);
        SizeFactors factors = from.host == to.host ? nodeFactors : linkFactors;
        double latency = path.latencySeconds * factors.emptyLatency * pricing.factor(from, to);
        if (charges != null) {
            charges.charged(latency, 0);
        }
        if (packets != null && from.host != to.host) {
            packets.send(from, to, latency, 0, 0, null, whenArrived);
        } else {
            start(from, to, path, latency, 0, 0, whenArrived);
        }
    }

    /** Has a rank's core go through bytes of its own memory, which it does at the given rate if nothing is in its way. */
    public void work(Endpoint rank, long sizeBytes, double bytesPerSecond, Pricing pricing, Runnable whenDone) {
        Path path = domains.between(rank, rank);
        double seconds = (double) sizeBytes / bytesPerSecond;
        double secondsPerByte = path.secondsAlone(1, capacities);
        double flowing =
                Math.min((double) sizeBytes * missRatio(rank, (double) sizeBytes, pricing), seconds / secondsPerByte);
        double serial = Math.max(0, seconds - flowing * secondsPerByte);
        start(rank, rank, path, 0, serial * pricing.insideNode(), flowing * pricing.insideNode(), whenDone);
    }

    /** How many times as long streaming through memory takes while the rank's neighbours all do the same. */
    public double memorySlowdown(Endpoint rank) {
        double coreBytesPerSecond = domains.between(rank, rank).capBytesPerSecond();
        return Math.max(1, domains.ranksBeside(rank) * coreBytesPerSecond / domains.memoryBytesPerSecond(rank.host));
    }

    public Sharing sharing() {
        return sharing;
    }

    /** The transfer's turn has come. */
    void resume(QueuedTransfer transfer) {
        double idleSeconds = Math.max(0, transfer.readyTime - kernel.now()) + transfer.serialSeconds;
        sharing.start(
                between(transfer.from, transfer.to, transfer.flowingBytes),
                idleSeconds,
                transfer.flowingBytes,
                transfer);
    }

    private Sharing solver(Settings settings, Sharing.@Nullable Meter meter) {
        if (settings.text(Setting.SHARING).equals("reference")) {
            return new PlainSharing(kernel, capacities, meter);
        }
        double windowSeconds = settings.number(Setting.SHARING_WINDOW);
        return windowSeconds == 0
                ? new DirectSharing(kernel, capacities, meter)
                : new WindowedSharing(kernel, new IncrementalSharing(kernel, capacities, meter), windowSeconds);
    }

    /** The result holds until the next call. */
    private Path between(Endpoint from, Endpoint to, double bytes) {
        return rails.isBound(from, to, bytes)
                ? paths.between(rails.adapter(from), rails.adapter(to))
                : domains.between(from, to);
    }

    /** Without queues a size's factor stretches or shrinks what the links are charged, as in SimGrid. */
    private double linkBytes(double bytes, double stretched) {
        return queues ? bytes : pipelined ? Math.min(bytes, stretched) : stretched;
    }

    private double memoryBytes(Endpoint rank, double bytes, double stretched, Pricing pricing) {
        if (missRatios.isEmpty()) {
            return queues ? Math.min(bytes, stretched) : stretched;
        }
        return bytes * missRatio(rank, bytes, pricing);
    }

    /** The other ranks of the node are taken to work on buffers of the same size. */
    private double missRatio(Endpoint rank, double bytes, Pricing pricing) {
        return missRatios.factor(Math.max(2 * bytes, pricing.bufferBytes()) * rank.ranksOnHost);
    }

    private double waitForAdapter(int adapter, double gapSeconds) {
        double start = Math.max(kernel.now(), adapterFreeTimes.get(adapter));
        adapterFreeTimes.put(adapter, start + gapSeconds);
        return start - kernel.now();
    }

    private void start(
            Endpoint from,
            Endpoint to,
            Path path,
            double latencySeconds,
            double serialSeconds,
            double bytes,
            Runnable whenArrived) {
        Runnable arrival = whenArrived;
        if (queues) {
            QueuedTransfer transfer = new QueuedTransfer(
                    this, from, to, kernel.now() + latencySeconds, serialSeconds, bytes, whenArrived);
            if (!transfer.enqueue()) {
                return;
            }
            arrival = transfer;
        }
        sharing.start(path, latencySeconds + serialSeconds, bytes, arrival);
    }
}
