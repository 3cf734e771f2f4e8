package org.smpireplay.engine.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The direct solver, with the incremental one behind it, against the plain one. */
class DirectSharingTest {
    private static final int LINKS = 40;
    private static final int[] FIRST = {0};
    private static final int[] NONE = {};

    /** From flows that seldom meet to bursts that outgrow a component, with calm in between that frees the links again. */
    @ParameterizedTest
    @ValueSource(ints = {2, 8, 25, 33, 70})
    void flowsArriveAndLinksFillAsThePlainSolverSays(int flowsPerBurst) {
        for (int seed = 0; seed < 12; seed++) {
            Trial trial = bursts(new Random(seed), flowsPerBurst, seed % 3 == 0).repeated(seed % 2);
            Trial.Outcome plain = trial.run(false, true);

            Trial.Outcome direct = trial.direct().run(true, true);

            assertThat(direct.arrivals()).as("seed %d", seed).containsExactly(plain.arrivals(), within(1e-7));
            assertThat(direct.fullSeconds()).as("seed %d", seed).containsExactly(plain.fullSeconds(), within(1e-6));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 50, 150})
    void soDoThoseOnLongRoutesRoundARing(int longestRoute) {
        Random random = new Random(longestRoute);
        Trial trial = new Trial(random.doubles(300, 50, 200).toArray());
        for (int flow = 0; flow < 60; flow++) {
            int first = random.nextInt(300);
            int[] route = IntStream.rangeClosed(first, first + random.nextInt(longestRoute))
                    .map(link -> link % 300)
                    .toArray();
            trial.flow(0.05 * flow, 1 + 20 * random.nextDouble(), route);
        }
        double[] plain = trial.run(false, false).arrivals();

        assertThat(trial.direct().run(true, false).arrivals()).containsExactly(plain, within(1e-7));
    }

    /** From a backbone that is seldom full to one that always is. With strays, some flows do not cross it. */
    @ParameterizedTest
    @ValueSource(doubles = {60, 200, 350, 600})
    void soDoThoseThatShareABackbone(double backbone) {
        for (int seed = 0; seed < 8; seed++) {
            Trial trial = overBackbone(new Random(seed), backbone, seed % 2 == 1);
            Trial.Outcome plain = trial.run(false, true);

            Trial.Outcome direct = trial.direct().run(true, true);

            assertThat(direct.arrivals()).as("seed %d", seed).containsExactly(plain.arrivals(), within(1e-7));
            assertThat(direct.fullSeconds()).as("seed %d", seed).containsExactly(plain.fullSeconds(), within(1e-6));
        }
    }

    @Test
    void flowsThatABackboneHeldBackSpeedUpWhenItHasRoomAgain() {
        // Four have 10 a second, but for the 2 s in which a fifth leaves them 8.
        Trial trial = new Trial(40, 10, 10, 10, 10, 10).direct();
        for (int link = 1; link <= 4; link++) {
            trial.flow(0, 46, 0, link);
        }
        trial.flow(1, 16, 0, 5);

        assertThat(trial.run(true, false).arrivals()).containsExactly(new double[] {5, 5, 5, 5, 3}, within(1e-9));
    }

    @Test
    void aMeterChangesNoArrival() {
        Trial trial = bursts(new Random(1), 33, false).direct();

        assertThat(trial.run(true, true).arrivals())
                .containsExactly(trial.run(true, false).arrivals());
    }

    @Test
    void aFlowThatJoinsTwoComponentsSlowsBoth() {
        // The first two have 10 left at 1 s, and all three get 5 a second.
        Trial trial = new Trial(10, 10).flow(0, 20, 0).flow(0, 20, 1).flow(1, 20, 0, 1);

        assertThat(trial.direct().run(true, false).arrivals()).containsExactly(new double[] {3, 3, 4}, within(1e-9));
    }

    @Test
    void aFlowKeepsWhatItHasSentWhenItsComponentIsHandedOver() {
        // The first has 1 left at 1 s, as have the 49 that then join it.
        Trial trial = new Trial(10).flow(0, 11, 0);
        for (int flow = 0; flow < 49; flow++) {
            trial.flow(1, 1, 0);
        }

        for (double arrival : trial.direct().run(true, false).arrivals()) {
            assertThat(arrival).isCloseTo(6, within(1e-9));
        }
    }

    @Test
    void aLinkThatHasBeenIdleIsSolvedDirectlyAgain() {
        Trial crowd = new Trial(10, 10, 10, 10).direct();
        for (int flow = 0; flow < 50; flow++) {
            crowd.flow(0, 1, 0, 1, 2, 3);
        }
        long crowdSteps = crowd.run(true, false).steps();
        for (int flow = 0; flow < 100; flow++) {
            crowd.flow(10 + flow, 1, 0, 1, 2, 3);
        }

        assertThat(crowd.run(true, false).steps() - crowdSteps).isEqualTo(100);
    }

    @Test
    void aLightFlowIsExactAfterOneThatOutweighedItVastly() {
        // The heavy one takes all but a 1e-15th of the link for 1 s.
        Trial trial = new Trial(10).flow(0, 10, 0.3, 99, FIRST, NONE).flow(0, 10, 3e14, 99, FIRST, NONE);
        trial.flow(0, 30, 0.3, 99, FIRST, NONE);

        assertThat(trial.direct().run(true, false).arrivals()).containsExactly(new double[] {3, 1, 5}, within(1e-7));
    }

    @Test
    void nothingDriftsOnALinkThatIsNeverIdle() {
        Random random = new Random(3);
        Trial trial = new Trial(100).flow(0, 2e5, 0);
        for (int flow = 0; flow < 20_000; flow++) {
            trial.flow(0.12 * flow, 1 + 10 * random.nextDouble(), random.nextDouble(), 80, FIRST, NONE);
        }
        double[] plain = trial.run(false, false).arrivals();

        assertThat(trial.direct().run(true, false).arrivals()).containsExactly(plain, within(1e-7));
    }

    private static Trial overBackbone(Random random, double backbone, boolean strays) {
        double[] capacities = random.doubles(LINKS, 50, 120).toArray();
        capacities[0] = backbone;
        Trial trial = new Trial(capacities);
        double start = 0;
        for (int flow = 0; flow < 400; flow++) {
            double[] uses = new double[LINKS];
            uses[0] = strays && flow % 25 == 0 ? 0 : 1.05;
            for (int hop = 0; hop < 3; hop++) {
                uses[1 + random.nextInt(LINKS - 1)] += hop == 2 ? 0.05 : 1;
            }
            start += random.nextInt(3) * random.nextDouble() * 26 / backbone;
            trial.flow(
                    start,
                    1 + 20 * random.nextDouble(),
                    0.5 + random.nextDouble(),
                    40 + 60 * random.nextDouble(),
                    uses);
        }
        return trial;
    }

    /** Each flow crosses up to three links, some with a cap beyond their reach, and those of a regular burst tie in every way. */
    private static Trial bursts(Random random, int flowsPerBurst, boolean regular) {
        Trial trial = new Trial(random.doubles(LINKS, regular ? 100 : 50, regular ? Math.nextUp(100.0) : 200)
                .toArray());
        for (int flow = 0; flow < 210; flow++) {
            double[] uses = new double[LINKS];
            for (int hop = 0; hop < 3; hop++) {
                uses[random.nextInt(LINKS)] += hop == 2 ? 0.05 : 1;
            }
            int burst = flow / flowsPerBurst;
            if (regular) {
                trial.flow(burst, 10, 1, 100, uses);
            } else {
                double cap = random.nextBoolean() ? 1e3 : 10 + 100 * random.nextDouble();
                trial.flow(
                        burst + 0.1 * random.nextDouble(),
                        1 + 20 * random.nextDouble(),
                        0.1 + random.nextDouble(),
                        cap,
                        uses);
            }
        }
        return trial;
    }
}
