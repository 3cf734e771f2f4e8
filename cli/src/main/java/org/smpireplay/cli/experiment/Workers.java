package org.smpireplay.cli.experiment;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Runs numbered tasks side by side, as far as the threads and the heap allow. */
final class Workers {
    /** A generous guess at a replay's own state, apart from its trace, which is shared. */
    private static final int RANKS_PER_MEBIBYTE = 16;

    private static final int MEBIBYTES_PER_REPLAY = 4;
    private static final long MEBIBYTE = 1 << 20;

    /** A task that may be tried again. */
    interface Task {
        /** A task that is not alone lets an {@link OutOfMemoryError} escape, and is then run again alone. */
        void run(int number, boolean alone) throws IOException;
    }

    private final int threads;
    private final int budgetMebibytes =
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 2 / MEBIBYTE);
    private final Semaphore freeMebibytes = new Semaphore(budgetMebibytes, true);

    Workers(int threads) {
        this.threads = threads;
    }

    /** Tasks start in the order of their numbers. An exception ends them all. */
    void runAll(int count, Task task) throws IOException, InterruptedException {
        List<Integer> outOfMemory = new ArrayList<>();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<Future<Boolean>> futures = new ArrayList<>();
            for (int number = 0; number < count; number++) {
                int own = number;
                futures.add(pool.submit(() -> fits(task, own)));
            }
            for (int number = 0; number < count; number++) {
                if (!futures.get(number).get()) {
                    outOfMemory.add(number);
                }
            }
        } catch (ExecutionException stopped) {
            throw stopped.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(stopped);
        } finally {
            pool.shutdownNow();
        }
        for (int number : outOfMemory) {
            task.run(number, true);
        }
    }

    /** Waits until the heap has room for a replay of so many ranks, and then does it. */
    <T> T withRoomFor(long ranks, Supplier<T> replay) {
        int mebibytes = (int) Math.min(budgetMebibytes, MEBIBYTES_PER_REPLAY + ranks / RANKS_PER_MEBIBYTE);
        freeMebibytes.acquireUninterruptibly(mebibytes);
        try {
            return replay.get();
        } finally {
            freeMebibytes.release(mebibytes);
        }
    }

    private boolean fits(Task task, int number) {
        try {
            task.run(number, threads == 1);
            return true;
        } catch (OutOfMemoryError crowded) {
            return false;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
