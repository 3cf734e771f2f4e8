package org.smpireplay.cli.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.smpireplay.cli.Invocation;
import org.smpireplay.cli.Main;
import org.smpireplay.cli.Tools;

/** What the tests of the sweep command share. */
final class Sweeps {
    static final Path HEAT = Tools.ROOT.resolve("sample-traces/heat.trace");

    /** Two nodes, 1 ms and 1 MB/s apart. */
    static final String PAIR = """
            version: 1
            nodes: {count: 2, cores: 2, speed: 1Gflops}
            intra-node: {latency: 0s, bandwidth: 1GB/s}
            network: {topology: switch, bandwidth: 1MB/s, latency: 1ms}
            """;

    /** One message of 1 MB, with its envelope of 16 bytes. */
    static final String MESSAGE = "0 init\n0 send 1 0 999984 2\n0 finalize\n1 init\n1 recv 0 0 999984 2\n1 finalize\n";

    private Sweeps() {}

    static Invocation sweep(Object... arguments) {
        return Invocation.of(
                Stream.concat(Stream.of("sweep"), Stream.of(arguments)).toArray());
    }

    /** Of a sweep that must succeed. */
    static JsonNode rows(Object... arguments) throws IOException {
        Invocation sweep = sweep(
                Stream.concat(Stream.of(arguments), Stream.of("--format=json")).toArray());
        assertThat(sweep.status()).as(sweep.err()).isZero();
        return json(sweep).get("rows");
    }

    static JsonNode json(Invocation invocation) throws IOException {
        return new ObjectMapper().readTree(invocation.out());
    }

    /** The same in a JVM of its own. */
    static ProcessBuilder process(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "sweep"));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** By name alone, since a running sweep's drafts may vanish at any moment. */
    static List<Path> entries(Path store) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (Path folder : Files.isDirectory(store) ? list(store) : List.<Path>of()) {
            list(folder).stream()
                    .filter(file -> file.toString().endsWith(".result"))
                    .forEach(entries::add);
        }
        return entries;
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
