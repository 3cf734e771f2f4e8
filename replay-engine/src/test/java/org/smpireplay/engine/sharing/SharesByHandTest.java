package org.smpireplay.engine.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class SharesByHandTest {
    private static final int[] FIRST = {0};
    private static final int[] NONE = {};

    @Test
    void twoFlowsHalveALinkUntilTheShorterOneEnds() {
        // 5 each for 2 s; the longer then has 20 left, at 10.
        assertArrivals(new Trial(10).flow(0, 10, 0).flow(0, 30, 0), 2, 4);
    }

    @Test
    void aLateFlowSlowsAnEarlyOneFromThenOn() {
        // The first has 10 left at 1 s, and 5 a second from then.
        assertArrivals(new Trial(10).flow(0, 20, 0).flow(1, 20, 0), 3, 4);
    }

    @Test
    void whatANarrowLinkDeniesOneFlowGoesToAnother() {
        // Link 1 holds the first to 2, which leaves 8 of link 0.
        assertArrivals(new Trial(10, 2).flow(0, 20, 0, 1).flow(0, 8, 0), 10, 1);
    }

    @Test
    void sharesFollowWeights() {
        // 9 and 3 for 1 s; the second then has 12 left, at 12.
        assertArrivals(new Trial(12).flow(0, 9, 3, 99, FIRST, NONE).flow(0, 15, 1, 99, FIRST, NONE), 1, 2);
    }

    @Test
    void aFlowStopsAtItsCapWhenRoomOpensUp() {
        // 5 each for 1 s; the second then has 14 left, at its cap of 7.
        assertArrivals(new Trial(10).flow(0, 5, 0).flow(0, 19, 1, 7, FIRST, NONE), 1, 3);
    }

    @Test
    void crossTrafficTakesATwentieth() {
        int[] second = {1};
        Trial exchange = new Trial(21, 21).flow(0, 20, 1, 99, FIRST, second).flow(0, 20, 1, 99, second, FIRST);

        assertArrivals(exchange, 1, 1);
    }

    @Test
    void aMeterHearsHowLongEachLinkIsFull() {
        Trial trial = new Trial(10, 2).flow(0, 20, 0, 1).flow(0, 8, 0);

        assertThat(trial.run(true, true).fullSeconds()).containsExactly(new double[] {1, 10}, within(1e-9));
    }

    private static void assertArrivals(Trial trial, double... seconds) {
        assertThat(trial.run(false, false).arrivals()).containsExactly(seconds, within(1e-9));
        assertThat(trial.run(true, false).arrivals()).containsExactly(seconds, within(1e-9));
    }
}
