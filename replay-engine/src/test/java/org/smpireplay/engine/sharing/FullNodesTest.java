package org.smpireplay.engine.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Many flows on few paths, between nodes that each have a link up, a link down and a memory. */
class FullNodesTest {
    @Test
    void flowsWithAnyUsesAndCapsArriveAsThePlainSolverSays() {
        for (int seed = 0; seed < 10; seed++) {
            assertSolversAgree(mixed(new Random(seed)), seed);
        }
    }

    @Test
    void anArrivalMayStartTheNextFlowAtOnce() {
        for (int seed = 0; seed < 6; seed++) {
            assertSolversAgree(mixed(new Random(seed)).repeated(2), seed);
        }
    }

    @Test
    void theWorkForAFlowOfAnUnevenAllToAllDoesNotGrowWithTheRanksOfANode() {
        assertThat(stepsPerFlow(400)).isLessThan(1.5 * stepsPerFlow(16));
    }

    @Test
    void theTwoDirectionsBetweenTwoNodesAreOneBundleAndYetEachLoadsItsOwnWay() {
        int[] there = {0};
        int[] back = {1};
        Trial trial = new Trial(21, 21).flow(0, 20, 1, 99, there, back).flow(0, 41, 1, 99, back, there);

        Trial.Outcome outcome = trial.run(true, true);

        // 20 each for 1 s; the second then has 21 left, and its link to itself.
        assertThat(outcome.arrivals()).containsExactly(new double[] {1, 2}, within(1e-9));
        assertThat(outcome.fullSeconds()).containsExactly(new double[] {1, 2}, within(1e-9));
    }

    private static void assertSolversAgree(Trial trial, int seed) {
        Trial.Outcome plain = trial.run(false, true);
        Trial.Outcome incremental = trial.run(true, true);

        assertThat(incremental.arrivals()).as("seed %d", seed).containsExactly(plain.arrivals(), within(1e-7));
        assertThat(incremental.fullSeconds()).as("seed %d", seed).containsExactly(plain.fullSeconds(), within(1e-6));
    }

    /** Three kinds of flow, each with its own cap and its own use of the memories. */
    private static Trial mixed(Random random) {
        int nodes = 3;
        double[] caps = random.doubles(3, 1, 60).toArray();
        double[] memoryUses = random.doubles(3, 0.01, 3).toArray();
        Trial trial = new Trial(random.doubles(3L * nodes, 50, 150).toArray());
        for (int flow = 0; flow < 120; flow++) {
            int kind = random.nextInt(3);
            double[] uses = uses(nodes, random.nextInt(nodes), random.nextInt(nodes), memoryUses[kind]);
            trial.flow(3 * random.nextDouble(), 1 + 10 * random.nextDouble(), 1, caps[kind], uses);
        }
        return trial;
    }

    private static double stepsPerFlow(int flowsPerPair) {
        int nodes = 8;
        Random random = new Random(1);
        double[] capacities = new double[3 * nodes];
        Arrays.fill(capacities, 100);
        Trial trial = new Trial(capacities);
        int flows = nodes * nodes * flowsPerPair;
        for (int flow = 0; flow < flows; flow++) {
            double[] uses = uses(nodes, flow % nodes, flow / nodes % nodes, 0.1);
            trial.flow(random.nextDouble(), 1 + 15 * random.nextDouble(), 1, 100, uses);
        }
        return (double) trial.run(true, false).steps() / flows;
    }

    private static double[] uses(int nodes, int from, int to, double memoryUse) {
        double[] uses = new double[3 * nodes];
        uses[3 * from] += memoryUse;
        uses[3 * to] += memoryUse;
        if (from != to) {
            uses[3 * from + 1] = 1;
            uses[3 * to + 2] = 1;
        }
        return uses;
    }
}
