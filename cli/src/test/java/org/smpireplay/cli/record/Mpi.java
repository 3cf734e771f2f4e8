package org.smpireplay.cli.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.smpireplay.cli.Invocation;
import org.smpireplay.cli.Main;
import org.smpireplay.cli.Tools;

/** An installed MPI, under Debian's names, with its traffic kept on this host. */
enum Mpi {
    OPEN_MPI(
            ".openmpi",
            "--allow-run-as-root --oversubscribe --mca btl self,vader --mca oob_tcp_if_include lo"
                    + " --mca mpi_yield_when_idle 1 --mca odls_base_sigkill_timeout 0"),
    MPICH(".mpich", "-launcher fork -iface lo");

    private static final int TIMEOUT_SECONDS = 120;

    private final String suffix;
    private final String options;

    Mpi(String suffix, String options) {
        this.suffix = suffix;
        this.options = options;
    }

    /** Builds a test resource as {@code program} in the folder. */
    void compile(Path folder, String source, String... flags) throws IOException, InterruptedException {
        String compiler = (source.endsWith(".c") ? "mpicc" : "mpif90") + suffix;
        Tools.require("mpicc" + suffix, "mpirun" + suffix, compiler, source.endsWith(".c") ? "gcc" : "gfortran");
        try (InputStream text = Mpi.class.getResourceAsStream(source)) {
            Files.copy(text, folder.resolve(source));
        }
        List<String> command = new ArrayList<>(List.of(compiler, source, "-pthread", "-o", "program"));
        command.addAll(List.of(flags));
        Invocation built = finish(start(folder, command, Map.of()), folder);
        assertThat(built.status()).as(built.err()).isZero();
    }

    /** The arguments of {@code record} from {@code --} on. */
    String launch(int ranks, String program) {
        return "-- mpirun" + suffix + " " + options + " -np " + ranks + " " + program;
    }

    /** Runs {@code record -o trace} in a JVM of its own, because the program takes over the standard streams. */
    static Process startRecording(Path folder, String arguments, Map<String, String> environment) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(("record -o trace " + arguments).split(" ")));
        return start(folder, command, environment);
    }

    static Invocation record(Path folder, String arguments) throws IOException, InterruptedException {
        return finish(startRecording(folder, arguments, Map.of()), folder);
    }

    static Invocation finish(Process process, Path folder) throws IOException, InterruptedException {
        try {
            assertThat(process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)).isTrue();
        } finally {
            process.destroy();
        }
        return new Invocation(
                process.exitValue(), Files.readString(folder.resolve("out")), Files.readString(folder.resolve("err")));
    }

    /** A rank's lines from {@code init} on, without what depends on a clock. */
    static List<String> calls(Path folder, int rank) throws IOException {
        return Files.readAllLines(folder.resolve("trace/rank-" + rank + ".trace")).stream()
                .dropWhile(line -> !line.startsWith("init "))
                .filter(line -> !line.startsWith("compute "))
                .map(line -> line.replaceFirst(" \\d+ns$", ""))
                .toList();
    }

    static Process start(Path folder, List<String> command, Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment()
                .put(
                        "SMPI_REPLAY_CACHE",
                        Tools.ROOT.resolve("cli/target/mpi-cache").toString());
        builder.environment().put("UCX_TLS", "self,sm");
        builder.environment().put("OMP_NUM_THREADS", "1");
        builder.environment().putAll(environment);
        return builder.start();
    }
}
