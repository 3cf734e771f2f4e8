package org.smpireplay.engine.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.smpireplay.engine.analysis.Cases.scenario;

import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.smpireplay.engine.analysis.Breakdown.Row;

class BreakdownTest {
    @Test
    void timeGoesToTheCallAndTheInnermostRegion() {
        Breakdown breakdown = of(2, """
                0 enter step; 0 compute 3s; 0 enter halo; 0 send 1 BIG; 0 leave; 0 compute 1s
                1 enter halo; 1 recv 0 BIG; 1 leave; 1 sleep 0.5s""");
        assertThat(breakdown.secondsByCall(0)).isEqualTo(Map.of("compute", 4.0, "send", 2.0));
        assertThat(breakdown.secondsByRegion(1)).isEqualTo(Map.of("halo", 5.0, Breakdown.NO_REGION, 0.5));
        assertThat(breakdown.calls())
                .containsExactly(
                        new Row("recv", 1, 2.5, 2.5, 1.5),
                        new Row("compute", 2, 2, 0, 0),
                        new Row("send", 1, 1, 1, 0),
                        new Row("sleep", 1, 0.25, 0, 0));
        assertThat(breakdown.regions()).startsWith(new Row("halo", 2, 3.5, 3.5, 1.5), new Row("step", 1, 2, 0, 0));
        assertThat(breakdown.transferringSeconds(1)).isEqualTo(2);
    }

    @Test
    void aReceiverWaitsUntilTheSendIsPosted() {
        Breakdown breakdown = of(2, "0 compute 3s; 0 send 1 BIG; 1 irecv 0 BIG req=r; 1 compute 1s; 1 wait r");
        assertWaits(breakdown, 0, 0, 0, 0, 0);
        assertWaits(breakdown, 1, 2, 0, 0, 0);
    }

    @Test
    void aProbeWaitsForALateSenderToo() {
        assertWaits(of(2, "0 compute 3s; 0 send 1 BIG; 1 probe 0; 1 recv 0 BIG"), 1, 3, 0, 0, 0);
    }

    @Test
    void onlyASendThatNeedsItsReceiveWaitsForIt() {
        assertWaits(of(2, "0 send 1 BIG; 1 compute 3s; 1 recv 0 BIG"), 0, 0, 3, 0, 0);
        assertWaits(of(2, "0 send 1 SMALL; 1 compute 3s; 1 recv 0 SMALL"), 0, 0, 0, 0, 0);
    }

    @Test
    void waitingForSeveralLateSendersCountsOnce() {
        Breakdown breakdown = of(3, """
                0 compute 2s; 1 compute 5s; 0,1 send 2 BIG
                2 irecv 0 BIG req=a; 2 irecv 1 BIG req=b; 2 waitall a b""");
        assertWaits(breakdown, 2, 5, 0, 0, 0);
    }

    @Test
    void aBarrierWaitsForTheLastToEnterEvenThroughOtherRanks() {
        Breakdown breakdown = of(4, "1 compute 2s; 3 compute 10s; * barrier");
        assertWaits(breakdown, 0, 0, 0, 10, 0);
        assertWaits(breakdown, 1, 0, 0, 8, 0);
        assertWaits(breakdown, 2, 0, 0, 10, 0);
        assertWaits(breakdown, 3, 0, 0, 0, 0);
    }

    @Test
    void requestsLeftOpenAreWaitedForInFinalize() {
        assertThat(of(2, "0 isend 1 BIG req=r; 1 recv 0 BIG").secondsByCall(0)).isEqualTo(Map.of("finalize", 2.0));
    }

    @Test
    void theFlopsOfANonBlockingReductionAreComputation() {
        for (String completion : new String[] {"; * wait r", "; * test r done", ""}) {
            Breakdown breakdown = of(2, "* iallreduce SMALL flops=3e9 req=r" + completion);
            assertThat(breakdown.prediction().seconds()).isEqualTo(4.01);
            assertThat(breakdown.prediction().computeSeconds(0)).isEqualTo(3);
            assertThat(breakdown.secondsByCall(0)).containsEntry("compute", 3.0);
        }
    }

    private static Breakdown of(int ranks, String lines) {
        return Breakdown.of(scenario(ranks, lines));
    }

    /** Late sender, late receiver, collective and lock. */
    private static void assertWaits(Breakdown breakdown, int rank, double... seconds) {
        assertThat(Arrays.stream(WaitState.values())
                        .mapToDouble(state -> breakdown.waitingSeconds(rank, state))
                        .toArray())
                .containsExactly(seconds, within(1e-9));
    }
}
