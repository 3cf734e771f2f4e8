package org.smpireplay.trace.io;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered tasks on all cores. Tasks start in order, and if several fail the lowest number's failure is thrown, so
 * that a message does not depend on timing. No more tasks are under way, and so no more files open, than there are
 * threads.
 */
public final class Workers implements Runnable {
    private static final int MAX_THREADS = 16;

    /** One piece of the work. */
    public interface Task {
        void run(int number) throws IOException;
    }

    private final Task task;
    private final AtomicInteger next = new AtomicInteger();
    private volatile int end;
    private @Nullable Throwable failure;

    private Workers(int count, Task task) {
        this.end = count;
        this.task = task;
    }

    /** How many tasks can run at once. */
    public static int threads() {
        return Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
    }

    /** Runs the tasks from 0 up to {@code count}, and returns when all have ended. */
    public static void run(int count, Task task) throws IOException {
        Workers workers = new Workers(count, task);
        Thread[] threads = new Thread[Math.max(0, Math.min(count, threads()) - 1)];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(workers, "trace-reader");
            threads[i].setDaemon(true);
            threads[i].start();
        }
        workers.run();
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException interrupted) {
            workers.fail(0, new IOException("interrupted while reading the trace", interrupted));
            Thread.currentThread().interrupt();
        }
        workers.rethrow();
    }

    @Override
    public void run() {
        for (int number = next.getAndIncrement(); number < end; number = next.getAndIncrement()) {
            try {
                task.run(number);
            } catch (IOException | RuntimeException | Error thrown) {
                fail(number, thrown);
            }
        }
    }

    private synchronized void fail(int number, Throwable thrown) {
        if (number < end) {
            end = number;
            failure = thrown;
        }
    }

    private synchronized void rethrow() throws IOException {
        if (failure instanceof IOException io) {
            throw io;
        }
        if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        }
        if (failure instanceof Error error) {
            throw error;
        }
    }
}
