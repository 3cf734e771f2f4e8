package org.smpireplay.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.smpireplay.cli.output.StandardStream;

/** Goes through the common commands once, so that the launcher can note which classes belong in its archive. */
public final class WarmUp {
    private static final String PLATFORM = """
            <?xml version='1.0'?>
            <!DOCTYPE platform SYSTEM "simgrid.dtd">
            <platform version="4.1">
              <config><prop id="smpi/allreduce" value="rdb"/></config>
              <zone id="world" routing="Full">
                <cluster id="c" prefix="n" suffix="" radical="0-3" core="8" speed="1Gf" bw="1GBps" lat="1us"
                         loopback_bw="5GBps" loopback_lat="0.1us" %s/>
              </zone>
            </platform>
            """;

    private static final List<String> SHAPES = List.of(
            "bb_bw='1GBps' bb_lat='1us'",
            "topology='TORUS' topo_parameters='2,2'",
            "topology='DRAGONFLY' topo_parameters='2,1;1,1;2,1;1'",
            "topology='FAT_TREE' topo_parameters='2;2,2;1,2;1,1'");

    /** Enough for an all-to-all to need the incremental solver, and an index for its matching. */
    private static final int RANKS = 32;

    private static final String RANK = """
            ME init
            ME compute 1.5e6
            ME compute ME00
            ME irecv PEER 1 9000 0
            ME isend PEER 1 9000 0
            ME waitall
            ME sendRecv 10 PEER 10 PEER 0 0
            ME allreduce 1 0 0
            ME alltoall 8 8 0 0
            ME alltoall 4096 4096 0 0
            ME barrier
            ME finalize
            """;

    /** Stands in for an MPI's compiler, and for a recorded program. */
    private static final String MPI = """
            #!/bin/sh
            case $1 in
              -o) : >"$2" ;;
              run) printf '\\nranks 1\\nend\\n' >"$2/rank-0.trace" ;;
            esac
            """;

    private WarmUp() {}

    /** Takes an empty folder to work in, and fails if a command does. The cache should be that folder too. */
    public static void main(String[] args) throws IOException {
        Main.loadLessOfPicocli();
        StandardStream.out().checkError();
        Path folder = Path.of(args[0]);
        String index = writeTrace(folder).toString();
        String hosts = Files.writeString(folder.resolve("hosts"), "n0\nn1\nn2\nn3\n".repeat(RANKS / 4))
                .toString();
        String platform = folder.resolve("platform.xml").toString();
        for (String shape : SHAPES) {
            Files.writeString(Path.of(platform), PLATFORM.formatted(shape));
            mustRun("run", index, "--platform", platform, "--hostfile", hosts, "--format", "json");
        }
        mustRun("-np", String.valueOf(RANKS), "-platform", platform, "-hostfile", hosts, "-replay", index);
        String converted = folder.resolve("converted.trace.gz").toString();
        mustRun("convert", index, converted);
        mustRun("run", converted);
        String suite = "tolerance: 1%\ncases: [{name: a, trace: index, platform: ethernet}]\n";
        mustRun("check", Files.writeString(folder.resolve("suite.yaml"), suite).toString(), "--update");
        mustRun("run", converted, "--explain");
        mustRun("inspect", converted);
        mustRun("--help");
        Path mpi = Files.writeString(folder.resolve("mpirun"), MPI);
        if (mpi.toFile().setExecutable(true)) {
            String recording = folder.resolve("recording").toString();
            // This one may fail, as in a folder from which nothing may be executed.
            run("record", "-o", recording, "--mpicc", mpi.toString(), "--", mpi.toString(), "run", recording);
        }
    }

    private static Path writeTrace(Path folder) throws IOException {
        StringBuilder index = new StringBuilder();
        for (int rank = 0; rank < RANKS; rank++) {
            String lines = RANK.replace("ME", String.valueOf(rank)).replace("PEER", String.valueOf(rank ^ 1));
            Files.writeString(folder.resolve(rank + ".txt"), lines);
            index.append(rank).append(".txt\n");
        }
        return Files.writeString(folder.resolve("index"), index);
    }

    private static void mustRun(String... arguments) {
        if (run(arguments) != 0) {
            throw new IllegalStateException("failed: " + String.join(" ", arguments));
        }
    }

    private static int run(String... arguments) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        return Main.run(arguments, nowhere, nowhere);
    }
}
