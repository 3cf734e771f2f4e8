package org.smpireplay.cli.process;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A launch command that runs in the foreground. If this JVM is told to stop, the launcher is stopped too, and the JVM
 * stays until the job is closed, so that the caller can say what was left behind.
 */
public final class Job implements AutoCloseable {
    /** Ctrl-C reaches the launcher directly, and a second signal would make it leave without cleaning up. */
    private static final long OWN_SIGNAL_SECONDS = 2;

    private static final long CLEAN_UP_SECONDS = 20;

    private final Process process;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread onShutdown = new Thread(this::stop);

    public Job(ProcessBuilder command) throws IOException {
        process = command.start();
        Runtime.getRuntime().addShutdownHook(onShutdown);
    }

    /** Waits for the end. A death by signal N gives 128 + N, as in a shell. */
    public int exitStatus() throws InterruptedException {
        return process.waitFor();
    }

    @Override
    public void close() {
        process.destroy();
        closed.countDown();
    }

    private void stop() {
        try {
            if (!closed.await(OWN_SIGNAL_SECONDS, TimeUnit.SECONDS)) {
                process.destroy();
                closed.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
