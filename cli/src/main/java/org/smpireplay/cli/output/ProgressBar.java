package org.smpireplay.cli.output;

import java.io.PrintWriter;
import java.util.function.DoubleSupplier;

/**
 * A one-line bar that appears once a task has taken a moment, and is wiped when it ends. It is drawn only if standard
 * error is a terminal, which Java cannot tell by itself: the launcher says so in a system property.
 */
public final class ProgressBar implements AutoCloseable {
    private static final String TERMINAL_PROPERTY = "smpireplay.terminal";
    private static final long PAUSE_MILLISECONDS = 400;
    private static final int WIDTH = 30;

    private final PrintWriter err;
    private final String label;
    private final DoubleSupplier share;
    private int drawnLength;
    private boolean closed;

    private ProgressBar(PrintWriter err, String label, DoubleSupplier share) {
        this.err = err;
        this.label = label;
        this.share = share;
    }

    /** Starts a bar, which another thread keeps up to date by asking for the share that is done. */
    public static ProgressBar start(PrintWriter err, String label, DoubleSupplier share) {
        ProgressBar bar = new ProgressBar(err, label, share);
        if (Boolean.getBoolean(TERMINAL_PROPERTY)) {
            Thread painter = new Thread(bar::paintUntilClosed, "progress");
            painter.setDaemon(true);
            painter.start();
        }
        return bar;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (drawnLength > 0) {
            err.print("\r" + " ".repeat(drawnLength) + "\r");
            err.flush();
        }
    }

    private synchronized void paintUntilClosed() {
        try {
            while (!closed) {
                wait(PAUSE_MILLISECONDS);
                if (!closed) {
                    paint(Math.max(0, Math.min(1, share.getAsDouble())));
                }
            }
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        }
    }

    private void paint(double done) {
        int filled = (int) (done * WIDTH);
        String line = label + " [" + "#".repeat(filled) + ".".repeat(WIDTH - filled) + "] " + (int) (100 * done) + "%";
        drawnLength = line.length();
        err.print("\r" + line);
        err.flush();
    }
}
