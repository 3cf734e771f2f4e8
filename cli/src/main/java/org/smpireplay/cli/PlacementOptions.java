package org.smpireplay.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smpireplay.platform.placement.PlacementRule;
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

    /** The rule for a trace that was recorded on these hosts; the list is empty if they are unknown. */
    public PlacementRule rule(List<String> recordedHosts) {
        return rule(order, ranksPerNode, hostfile, recordedHosts);
    }

    /** The same from a suite's or a study's fields. */
    public static PlacementRule rule(
            @Nullable String order,
            @Nullable Integer ranksPerNode,
            @Nullable Path hostfile,
            List<String> recordedHosts) {
        try {
            PlacementRule rule = PlacementRule.DEFAULT;
            if ("recorded".equalsIgnoreCase(order)) {
                if (recordedHosts.isEmpty()) {
                    throw Failure.badInput("the placement 'recorded' needs a trace that names its ranks' hosts");
                }
                if (hostfile != null || ranksPerNode != null) {
                    throw Failure.badInput("the placement 'recorded' takes neither a hostfile nor ranks per node");
                }
                rule = rule.likeRecorded(recordedHosts);
            } else if (order != null) {
                rule = PlacementRule.parse(order);
            }
            if (ranksPerNode != null) {
                rule = rule.withRanksPerNode(ranksPerNode);
            }
            return hostfile == null ? rule : rule.withHostfile(hostfile);
        } catch (IllegalArgumentException bad) {
            throw Failure.badInput(String.valueOf(bad.getMessage()));
        }
    }
}
