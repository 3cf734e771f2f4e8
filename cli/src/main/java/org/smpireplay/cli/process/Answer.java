package org.smpireplay.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** A short command's exit status, and what it wrote to its two streams. */
public record Answer(int status, String text) {
    /** Runs the command without input, and waits for it. */
    public static Answer of(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        process.getOutputStream().close();
        String text = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Answer(process.waitFor(), text);
    }
}
