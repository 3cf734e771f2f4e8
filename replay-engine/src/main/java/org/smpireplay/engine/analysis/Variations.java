package org.smpireplay.engine.analysis;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.smpireplay.engine.Prediction;
import org.smpireplay.engine.Scenario;
import org.smpireplay.engine.Simulation;
import org.smpireplay.engine.mpi.CannotCompleteException;
import org.smpireplay.engine.settings.Kind;
import org.smpireplay.engine.settings.Setting;

/**
 * Replays a scenario again with other settings, on the same machine and placement, in parallel. A result is empty if
 * the trace cannot complete so: other timings can make a wildcard match another message.
 */
final class Variations implements AutoCloseable {
    /** A generous guess, so that runs of very many ranks take turns instead of exhausting the heap. */
    private static final long BYTES_PER_RANK = 4096;

    private static final String IDEAL_BANDWIDTH_SCALE = "1e30";

    private final Scenario scenario;
    private final Prediction base;
    private final ExecutorService threads;

    Variations(Scenario scenario, Prediction base) {
        this.scenario = scenario;
        this.base = base;
        Runtime runtime = Runtime.getRuntime();
        long fitting = Math.max(1, runtime.maxMemory() / (BYTES_PER_RANK * base.ranks()));
        this.threads = Executors.newFixedThreadPool((int) Math.min(fitting, runtime.availableProcessors()));
    }

    CompletableFuture<Optional<Prediction>> scaled(Resource resource, double factor) {
        double scale = Kind.clamped(base.settings().number(resource.scale) * factor);
        return start(scenario.with(resource.scale.key(), Double.toString(scale)));
    }

    /** With messages that take no time and cost their ranks none. */
    CompletableFuture<Optional<Prediction>> onIdealNetwork() {
        Scenario ideal = scenario.with(Setting.SCALE_BANDWIDTH.key(), IDEAL_BANDWIDTH_SCALE)
                .with(Setting.SHARING.key(), "none");
        for (Setting time : List.of(
                Setting.SCALE_LATENCY,
                Setting.POLL_COST,
                Setting.PROBE_COST,
                Setting.PACK_PER_BYTE,
                Setting.PACK_PER_BLOCK)) {
            ideal = ideal.with(time.key(), "0");
        }
        for (Setting overhead : List.of(
                Setting.SEND_OVERHEAD,
                Setting.SEND_TAIL,
                Setting.ISEND_OVERHEAD,
                Setting.RECEIVE_OVERHEAD,
                Setting.NODE_SEND_OVERHEAD,
                Setting.NODE_SEND_TAIL,
                Setting.NODE_ISEND_OVERHEAD,
                Setting.NODE_RECEIVE_OVERHEAD)) {
            ideal = ideal.with(overhead.key(), "");
        }
        return start(ideal);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private CompletableFuture<Optional<Prediction>> start(Scenario varied) {
        return CompletableFuture.supplyAsync(() -> replay(varied), threads);
    }

    private Optional<Prediction> replay(Scenario varied) {
        try {
            Simulation simulation = new Simulation(base.machine(), varied.settings(), List.of(base.job()), List.of());
            return Optional.of(simulation.run().get(0));
        } catch (CannotCompleteException stuck) {
            return Optional.empty();
        }
    }
}
