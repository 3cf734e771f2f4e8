package org.smpireplay.cli.explain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.smpireplay.cli.Invocation;

/**
 * A run of 5 seconds: rank 0 computes for 2 in a region, its message has 1 of latency and flows for 1, and rank 1
 * computes for 1. The hosts and the region have names that would break a careless writer.
 */
public record Relay(Path trace, Path platform) {
    public static final String HOST = "</script><b>";
    public static final String REGION = "</script><b>\"a\" & #{{b}}";

    private static final String CALLS = """
            0 enter "</script><b>\\"a\\" & #{{b}}"
            0 compute 2s
            0 leave
            0 send 1 99984
            1 recv 0 99984
            1 compute 1s
            """;

    public static Relay in(Path folder) throws IOException {
        return in(folder, 2, CALLS);
    }

    /** Other calls on the same machine. */
    public static Relay in(Path folder, int ranks, String calls) throws IOException {
        return new Relay(
                Files.writeString(folder.resolve("relay.trace"), "smpi-replay-trace 1\nranks " + ranks + "\n" + calls),
                Files.writeString(folder.resolve("round.yaml"), """
                        version: 1
                        nodes: {count: auto, speed: 1Gflops, prefix: "%s"}
                        network: {bandwidth: 100kB/s, latency: 1s}
                        """.formatted(HOST)));
    }

    public Invocation run(Object... flags) {
        List<Object> arguments = new ArrayList<>(List.of("run", trace, "-p", platform));
        arguments.addAll(List.of(flags));
        return Invocation.of(arguments.toArray());
    }
}
