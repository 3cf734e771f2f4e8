package org.smpireplay.engine.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The incremental solver against the plain one, on twelve hosts under three switches and a backbone. */
class SolversAgreeTest {
    private static final int HOSTS = 12;
    private static final int HOSTS_PER_SWITCH = 4;
    private static final int FIRST_UPLINK = 2 * HOSTS;
    private static final int BACKBONE = FIRST_UPLINK + 2 * HOSTS / HOSTS_PER_SWITCH;

    enum Traffic {
        SATURATED_BACKBONE,
        INCAST,
        /** Equal flows that start together, so that ties abound. */
        ALL_TO_ALL,
        CAPS,
        /** Weights five powers of ten apart, as when some routes have no latency. */
        UNEQUAL_WEIGHTS,
        UNEVEN_LINKS
    }

    @ParameterizedTest
    @EnumSource
    void everyFlowArrivesAtTheSameTime(Traffic traffic) {
        for (int seed = 0; seed < 12; seed++) {
            Trial trial = trial(traffic, new Random(seed), 132, seed % 2 == 0);
            Trial.Outcome plain = trial.run(false, true);

            assertThat(trial.run(true, false).arrivals())
                    .as("seed %d", seed)
                    .containsExactly(plain.arrivals(), within(1e-7));
            assertThat(trial.run(true, true).fullSeconds())
                    .as("seed %d", seed)
                    .containsExactly(plain.fullSeconds(), within(1e-6));
        }
    }

    @Test
    void nothingDriftsOverALongRunOnABackboneThatIsNeverIdle() {
        Trial trial = trial(Traffic.UNEVEN_LINKS, new Random(7), 20_000, true, 0.12);
        for (int host = 0; host < 4; host++) {
            trial.flow(0, 1e5, route(host, host + HOSTS_PER_SWITCH));
        }

        assertThat(trial.run(true, false).arrivals())
                .containsExactly(trial.run(false, false).arrivals(), within(1e-7));
    }

    @Test
    void theWorkForAFlowDoesNotGrowWithTheFlowsOnItsBottleneck() {
        for (Traffic traffic : new Traffic[] {Traffic.SATURATED_BACKBONE, Traffic.INCAST}) {
            int flows = 10_000;

            long steps = trial(traffic, new Random(1), flows, true, 1e-4)
                    .run(true, false)
                    .steps();

            assertThat(steps / flows).as("steps a flow under %s", traffic).isLessThan(200);
        }
    }

    private static Trial trial(Traffic traffic, Random random, int flows, boolean crossTraffic) {
        return trial(traffic, random, flows, crossTraffic, 0.01);
    }

    private static Trial trial(Traffic traffic, Random random, int flows, boolean crossTraffic, double gapSeconds) {
        double[] capacities = new double[BACKBONE + 1];
        Arrays.setAll(capacities, link -> traffic == Traffic.UNEVEN_LINKS ? 50 + 200 * random.nextDouble() : 100);
        capacities[BACKBONE] = traffic == Traffic.SATURATED_BACKBONE ? 60 : 300;
        Trial trial = new Trial(capacities);
        for (int flow = 0; flow < flows; flow++) {
            boolean regular = traffic == Traffic.ALL_TO_ALL;
            int to = traffic == Traffic.INCAST ? 0 : regular ? flow % HOSTS : random.nextInt(HOSTS);
            int from = (to + 1 + (regular ? flow / HOSTS : random.nextInt(HOSTS - 1))) % HOSTS;
            double weight = switch (traffic) {
                case UNEQUAL_WEIGHTS -> random.nextBoolean() ? 1 : 1e5;
                case ALL_TO_ALL -> 1;
                default -> 1.0 / route(from, to).length;
            };
            trial.flow(
                    regular ? random.nextInt(2) : flow * gapSeconds,
                    regular ? 10 : 1 + 10 * random.nextDouble(),
                    weight,
                    traffic == Traffic.CAPS ? 2 + 30 * random.nextDouble() : 1e30,
                    route(from, to),
                    crossTraffic ? route(to, from) : new int[0]);
        }
        return trial;
    }

    private static int[] route(int from, int to) {
        int up = FIRST_UPLINK + 2 * (from / HOSTS_PER_SWITCH);
        int down = FIRST_UPLINK + 2 * (to / HOSTS_PER_SWITCH) + 1;
        return up + 1 == down ? new int[] {2 * from, 2 * to + 1} : new int[] {2 * from, up, BACKBONE, down, 2 * to + 1};
    }
}
