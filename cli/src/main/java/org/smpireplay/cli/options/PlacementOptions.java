package org.smpireplay.cli.options;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smpireplay.platform.placement.PlacementRule;
import org.smpireplay.studies.PlacementChoice;
import org.smpireplay.trace.Trace;
import picocli.CommandLine.Option;

/** The flags that say which host runs each rank. */
public final class PlacementOptions {
    @Option(names = "--hostfile", paramLabel = "FILE", description = "Place the ranks on the hosts that FILE lists.")
    @Nullable
    Path hostfile;

    @Option(
            names = "--placement",
            paramLabel = "ORDER",
            description = "block, cyclic, by-name, random, random:SEED, or recorded (as in the traced run).")
    @Nullable
    String order;

    @Option(names = "--ranks-per-node", paramLabel = "N", description = "Put at most N ranks on a node.")
    @Nullable
    Integer ranksPerNode;

    public PlacementRule rule(Trace trace) {
        return choice().rule(trace.provenance().hosts());
    }

    /** See {@link MachineOptions#take}. */
    boolean take(String flag, String value) {
        if (flag.equals("--hostfile") && hostfile == null) {
            hostfile = Path.of(value);
        } else if (flag.equals("--placement") && order == null) {
            order = value;
        } else if (flag.equals("--ranks-per-node") && ranksPerNode == null && value.matches("[1-9][0-9]{0,8}")) {
            ranksPerNode = Integer.valueOf(value);
        } else {
            return false;
        }
        return true;
    }

    PlacementChoice choice() {
        return new PlacementChoice(order, ranksPerNode, hostfile);
    }

    /** The hostfile, if there is one. */
    public List<Path> files() {
        return Stream.ofNullable(hostfile).toList();
    }
}
