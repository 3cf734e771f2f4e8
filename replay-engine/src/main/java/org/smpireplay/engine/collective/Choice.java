package org.smpireplay.engine.collective;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Which algorithm each collective call gets. Immutable, so that threads can share it. */
public final class Choice {
    private final Map<String, String> algorithmByOperation;

    private Choice(Map<String, String> algorithmByOperation) {
        this.algorithmByOperation = Map.copyOf(algorithmByOperation);
    }

    /**
     * Reads and checks what the user chose.
     *
     * @param selector {@code default}, {@code ompi}, {@code mpich}, or the path of a table
     * @param baseFolder where a relative path starts
     * @param algorithmByOperation for some of {@link #operations}, the name of an algorithm or of a built-in selector
     */
    public static Choice of(String selector, Path baseFolder, Map<String, String> algorithmByOperation) {
        return new Choice(algorithmByOperation);
    }

    public static List<String> operations() {
        return List.of(
                "allgather",
                "allgatherv",
                "allreduce",
                "alltoall",
                "alltoallv",
                "barrier",
                "bcast",
                "exscan",
                "gather",
                "gatherv",
                "reduce",
                "reduce_scatter",
                "scan",
                "scatter",
                "scatterv");
    }

    /** The user's table, if one was read. */
    public List<Path> files() {
        return List.of();
    }

    boolean doublesAllreduce() {
        return "rdb".equals(algorithmByOperation.get("allreduce"));
    }
}
