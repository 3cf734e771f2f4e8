package org.smpireplay.engine.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smpireplay.engine.collective.algorithm.Operation;
import org.smpireplay.engine.collective.script.Script;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.Op;
import org.smpireplay.trace.TraceException;
import org.smpireplay.trace.Warning;
import org.smpireplay.trace.datatype.Predefined;
import org.smpireplay.trace.group.Communicator;
import org.smpireplay.trace.group.Grid;
import org.smpireplay.trace.group.Group;

class PlannerTest {
    private static final Choice DEFAULT = World.selector("default");

    @ParameterizedTest(name = "{0} {1}, rank {3} of {2}")
    @CsvSource(delimiter = '|', textBlock = """
            BARRIER   | default            | 3 | 0 | irecv 1; irecv 2; waitall; isend 1 0; isend 2 0; waitall
            BARRIER   | default            | 3 | 2 | send 0 0; recv 0
            BCAST     | default            | 8 | 4 | recv 0; send 6 80; send 5 80
            BCAST     | k-nomial           | 7 | 0 | isend 4 80; waitall; isend 1 80; isend 2 80; isend 3 80; waitall
            BCAST     | scatter-ring       | 3 | 0 | send 2 26; send 1 27; isend 1 27; irecv 2; waitall; isend 1 26; irecv 2; waitall
            ALLGATHER | default            | 3 | 1 | isend 0 80; irecv 0; isend 2 80; irecv 2; waitall
            ALLGATHER | bruck              | 3 | 1 | isend 0 80; irecv 2; waitall; isend 2 80; irecv 0; waitall
            ALLTOALL  | default            | 3 | 1 | irecv 2; irecv 0; isend 0 80; isend 2 80; waitall
            ALLREDUCE | default            | 3 | 1 | isend 0 80; waitall; recv 0
            ALLREDUCE | recursive-doubling | 3 | 1 | recv 0; isend 2 80; irecv 2; waitall; send 0 80
            ALLREDUCE | rabenseifner       | 4 | 0 | isend 1 48; irecv 1; waitall; isend 2 16; irecv 2; waitall; isend 2 16; irecv 2; waitall; isend 1 32; irecv 1; waitall
            REDUCE    | binary-tree        | 7 | 1 | irecv 3; irecv 5; wait; wait; send 0 80
            SCAN      | default            | 3 | 1 | irecv 0; isend 2 80; wait; waitall
            """)
    void tenDoublesMoveInTheOrderWorkedOutByHand(
            Operation operation, String algorithm, int ranks, int rank, String steps) {
        World world = new World(ranks, World.forcing(operation.label(), algorithm));

        assertThat(world.steps(new Exercise(operation, ranks, 0, 10, true).event(rank), rank))
                .isEqualTo(steps);
    }

    @ParameterizedTest(name = "{0} {1}, rank {3} of {2}")
    @CsvSource(delimiter = '|', textBlock = """
            ALLGATHER | bruck                    | 2 | 1 | copy 80; isend 0 80; irecv 0; waitall; copy 160
            ALLGATHER | tuned-bruck              | 2 | 0 | copy 80; isend 1 80; irecv 1; waitall
            ALLGATHER | tuned-bruck              | 2 | 1 | copy 80; isend 0 80; irecv 0; waitall; copy 240
            ALLTOALL  | tuned-bruck              | 2 | 0 | copy 160; copy 80; isend 1 80; irecv 1; waitall; copy 160; copy 160
            ALLTOALL  | at-once                  | 2 | 0 | copy 80; irecv 1; isend 1 80; waitall
            ALLREDUCE | tuned-recursive-doubling | 2 | 0 | copy 80; isend 1 80; irecv 1; waitall; reduce 80
            ALLREDUCE | tuned-recursive-doubling | 2 | 1 | copy 80; isend 0 80; irecv 0; waitall; reduce 80; copy 80
            ALLREDUCE | tuned-rabenseifner       | 3 | 1 | copy 80; isend 0 40; irecv 0; waitall; reduce 40; send 0 40; recv 0
            ALLREDUCE | tuned-ring               | 2 | 0 | copy 80; irecv 1; send 1 40; waitall; reduce 40; isend 1 40; irecv 1; waitall
            REDUCE    | tuned-binary:segment=48  | 2 | 0 | irecv 1; irecv 1; wait; reduce 48; wait; reduce 32
            SCAN      | chain                    | 3 | 2 | copy 80; recv 1; reduce 80
            EXSCAN    | chain                    | 3 | 2 | recv 1
            """)
    void localWorkComesWhereTheLibraryDoesIt(Operation operation, String algorithm, int ranks, int rank, String steps) {
        World world = new World(ranks, World.forcing(operation.label(), algorithm));
        assertThat(world.allSteps(new Exercise(operation, ranks, 0, 10, true).event(rank), rank))
                .isEqualTo(steps);
    }

    @Test
    void aCallInPlaceDoesNotCopyItsOwnBlock() {
        Event event = event(Op.ALLGATHER, 10);
        event.inPlace = true;
        assertThat(new World(2, World.forcing("allgather", "logical-ring")).allSteps(event, 0))
                .isEqualTo("isend 1 10; irecv 1; waitall");
    }

    @Test
    void theFirstOfAPairToEnterDecidesWhetherTheirBlockIsEmpty() {
        World world = new World(3, World.selector("openmpi-5"));
        assertThat(world.steps(alltoallv(new long[] {0, 5, 0}, new long[] {0, 0, 7}), 0))
                .isEqualTo("irecv 2; isend 1 5; waitall; waitall");
        // Rank 1 expects nothing from rank 0 and has a block for it, both against what rank 0 said.
        assertThat(world.steps(alltoallv(new long[] {9, 0, 0}, new long[] {0, 0, 0}), 1))
                .isEqualTo("irecv 0; waitall; waitall");
        assertThat(world.steps(alltoallv(new long[] {7, 0, 0}, new long[] {0, 0, 0}), 2))
                .isEqualTo("isend 0 7; waitall; waitall");
        assertThat(world.warnings.toList())
                .singleElement()
                .matches(Warning::guess)
                .asString()
                .contains("on rank 1 has a block for its peer 0");
    }

    @Test
    void ranksThatGiveABroadcastInDifferentDatatypesCutItAlike() {
        World world = new World(2, World.forcing("bcast", "tuned-pipeline:segment=10"));
        Event doubles = event(Op.BCAST, 5);
        doubles.type = Predefined.DOUBLE.id();
        assertThat(world.steps(doubles, 0).split("isend 1 8", -1)).hasSize(6);
        assertThat(world.steps(event(Op.BCAST, 40), 1).split("irecv 0", -1)).hasSize(6);
        assertThat(world.warnings.toList()).isEmpty();
    }

    private static Event alltoallv(long[] sent, long[] received) {
        Event event = event(Op.ALLTOALLV, 0);
        event.sendCounts = sent;
        event.receiveCounts = received;
        return event;
    }

    @Test
    void peersAreWorldRanksAndTheRootIsTheCommunicators() {
        World world = new World(8, DEFAULT, rank -> rank, new Communicator("odd", Group.of(7, 5, 3, 1), null));
        Event bcast = event(Op.BCAST, 10);
        bcast.communicator = 1;
        bcast.root = 1;

        assertThat(world.steps(bcast, 5)).isEqualTo("send 1 10; send 3 10");
    }

    @ParameterizedTest
    @CsvSource({"logical-ring", "shifted-pairs", "pairwise", "neighbour-exchange", "at-once"})
    void anAllgatherOfManyRoundsStartsInTheMemoryOfOne(String algorithm) {
        World world = new World(1 << 16, World.forcing("allgather", algorithm));
        ThreadMXBean thread = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        world.script(event(Op.ALLGATHER, 8), 0).next();

        long before = thread.getCurrentThreadAllocatedBytes();
        world.script(event(Op.ALLGATHER, 8), 1).next();

        assertThat(thread.getCurrentThreadAllocatedBytes() - before).isBetween(1L, 4096L);
    }

    @Test
    void lazyRoundsDoNotReadTheEventAgain() {
        Event event = event(Op.ALLGATHER, 10);
        Script script = new World(2, DEFAULT).script(event, 0);
        event.reset(Op.COMPUTE, 2);

        assertThat(script.next()).isEqualTo(Script.Step.COPY);
        assertThat(script.next()).isEqualTo(Script.Step.START_SEND);
        assertThat(script.bytes()).isEqualTo(10);
    }

    @Test
    void anInPlaceCallTakesItsSizesFromTheReceiveSide() {
        World world = new World(2, DEFAULT);
        Event allgather = event(Op.ALLGATHER, 0);
        allgather.receiveCount = 3;
        allgather.receiveType = Predefined.INT.id();
        Event allgatherv = event(Op.ALLGATHERV, 0);
        Event alltoallv = event(Op.ALLTOALLV, 0);
        allgatherv.receiveCounts = alltoallv.receiveCounts = new long[] {5, 6};

        assertThat(world.steps(allgather, 0)).contains("isend 1 12");
        assertThat(world.steps(allgatherv, 0)).contains("isend 1 5");
        assertThat(world.steps(alltoallv, 0)).contains("isend 1 6");
    }

    @Test
    void alltoallwGivesEachPeerItsOwnType() {
        Event event = event(Op.ALLTOALLW, 0);
        event.sendCounts = new long[] {1, 2, 3};
        event.sendTypes = new int[] {0, Predefined.INT.id(), Predefined.DOUBLE.id()};

        assertThat(new World(3, DEFAULT).steps(event, 0)).isEqualTo("irecv 1; irecv 2; isend 1 8; isend 2 24; waitall");
    }

    @Test
    void reduceScatterBlockReducesABlockForEachRank() {
        assertThat(new World(4, DEFAULT).steps(event(Op.REDUCE_SCATTER_BLOCK, 10), 2))
                .isEqualTo("isend 0 40; waitall; recv 0");
    }

    @Test
    void aNeighbourCollectiveSkipsTheMissingNeighboursButKeepsTheirPlacesInTheList() {
        Grid grid = new Grid(new int[] {2, 2}, new boolean[] {false, false});
        World world = new World(4, DEFAULT, rank -> rank, new Communicator("grid", Group.range(4), grid));
        Event event = event(Op.NEIGHBOR_ALLTOALLV, 0);
        event.communicator = 1;
        event.sendCounts = new long[] {1, 2, 3, 4};

        assertThat(world.steps(event, 0)).isEqualTo("irecv 2; irecv 1; isend 2 2; isend 1 4; waitall");
    }

    @Test
    void aNeighbourCollectiveWithoutATopologyIsRefused() {
        assertThatThrownBy(() -> new World(2, DEFAULT).script(event(Op.NEIGHBOR_ALLGATHER, 1), 0))
                .isInstanceOf(TraceException.class)
                .hasMessage("app.trace:9: neighbor_allgather needs a topology, and communicator world has none");
    }

    @Test
    void aFallbackIsSaidOnceAndTheReportNamesWhatRan() {
        World world = new World(6, World.forcing("alltoall", "pair"));
        world.scripts(rank -> event(Op.ALLTOALL, 8));
        world.scripts(rank -> event(Op.ALLTOALL, 8));

        assertThat(world.warnings.toList())
                .noneMatch(Warning::guess)
                .map(Warning::toString)
                .containsExactly("app.trace:9: alltoall algorithm 'pairwise' needs a number of ranks that is a power"
                        + " of two, so calls like this one use 'shifted-pairs' [alltoall-fallback]");
        assertThat(world.planner.algorithmsUsed()).containsExactly(entry("alltoall: shifted-pairs", 2L));
    }

    @Test
    void aBuiltInSelectorFallsBackWithoutAWord() {
        World world = new World(6, DEFAULT);

        assertThat(world.chosenFor(event(Op.ALLTOALL, 600_000))).isEqualTo("shifted-pairs");
        assertThat(world.warnings.toList()).isEmpty();
    }

    @Test
    void anOperatorThatDoesNotCommuteKeepsTheRanksInOrder() {
        World world = new World(4, World.forcing("reduce", "binomial"));
        Exercise exercise = new Exercise(Operation.REDUCE, 4, 3, 1, false);

        assertThat(world.steps(exercise.event(0), 0)).isEqualTo("recv 1; recv 2; send 3 8");
    }

    @Test
    void aPhaseOfAnotherAlgorithmFollowsTheUsersChoice() {
        Choice choice = Choice.of(
                "default", Path.of(""), Map.of("allreduce", "redbcast", "reduce", "binomial", "bcast", "flattree"));

        assertThat(new World(4, choice).steps(event(Op.ALLREDUCE, 8), 3)).isEqualTo("send 2 8; recv 0");
    }

    @Test
    void onlyLeadersTalkBetweenHostsInATwoLevelAlgorithm() {
        World world = new World(4, World.forcing("allreduce", "two-level"), rank -> rank % 2);

        assertThat(world.steps(event(Op.ALLREDUCE, 8), 1)).isEqualTo("recv 3; isend 0 8; irecv 0; waitall; send 3 8");
        assertThat(world.steps(event(Op.ALLREDUCE, 8), 3)).isEqualTo("send 1 8; recv 1");
    }

    @Test
    void ranksThatDisagreeOnTheSizeFollowTheFirstAndSaySo() {
        World world = new World(2, World.forcing("bcast", "pipeline"));

        assertThat(world.steps(event(Op.BCAST, 100), 0)).isEqualTo("isend 1 100; wait");
        assertThat(world.steps(event(Op.BCAST, 1 << 20), 1)).containsOnlyOnce("irecv 0");
        assertThat(world.warnings.toList())
                .allMatch(Warning::guess)
                .map(Warning::toString)
                .containsExactly("app.trace:9: this bcast has 1048576 bytes a block on rank 1, but 100 on the first"
                        + " rank to enter it; assuming 100 [collective-sizes-differ]");
    }

    @Test
    void aMessageOfTooManySegmentsIsRefusedAtItsLine() {
        World world = new World(4, World.forcing("bcast", "pipeline"));

        assertThatThrownBy(() -> world.script(event(Op.BCAST, 1L << 60), 0))
                .isInstanceOf(TraceException.class)
                .hasMessageStartingWith("app.trace:9: this bcast is too large to replay");
    }

    private static Event event(Op op, long count) {
        Event event = new Event().reset(op, 9);
        event.count = count;
        return event;
    }
}
