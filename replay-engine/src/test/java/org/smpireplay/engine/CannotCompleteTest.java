package org.smpireplay.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.smpireplay.engine.Bench.scenario;

import org.junit.jupiter.api.Test;
import org.smpireplay.engine.mpi.CannotCompleteException;
import org.smpireplay.trace.Warning;

class CannotCompleteTest {
    @Test
    void aDeadlockShowsWhoWaitsForWhomAndTheCycle() {
        assertStuck(
                "0 recv 1 5 8; 1 recv 2 6 8; 2 send 1 9 100000; 3 compute 1",
                "3 of 4 ranks",
                "t.txt:1: rank 0 waits in recv for a message from rank 1 with tag 5",
                "t.txt:3: rank 2 waits in send for rank 1 to receive its message with tag 9",
                "it has an unmatched send with tag 9 at t.txt:3",
                "cycle: 1 -> 2 -> 1");
    }

    @Test
    void aWaitNamesTheRequestThatHoldsItUpAndNotAnEarlierOne() {
        assertStuck(
                "0 irecv 1 1 8; 0 irecv 1 2 8; 0 wait 1 0 2; 1 compute 1",
                "t.txt:3: rank 0 waits in wait for a message from rank 1 with tag 2, posted at line 2",
                "rank 1 has ended");
    }

    @Test
    void aLongCycleIsCutShort() {
        StringBuilder lines = new StringBuilder();
        for (int rank = 0; rank < 500; rank++) {
            lines.append("%d recv %d 0 8;".formatted(rank, (rank + 1) % 500));
        }

        assertStuck(lines.toString(), "and 490 more", "9 -> ... (500 ranks) -> 0");
    }

    @Test
    void ranksThatDisagreeOnACollectiveAreBothNamed() {
        assertStuck("0 barrier; 1 bcast 8", "t.txt:2", "rank 1 calls bcast", "rank 0 calls barrier at t.txt:1");
    }

    @Test
    void ranksThatDisagreeOnTheRootAreBothNamed() {
        assertStuck("0 bcast 8 0; 1 bcast 8 1", "rank 1 calls bcast with root 1", "rank 0 calls bcast with root 0");
    }

    @Test
    void aCollectiveThatOneRankSkipsFailsEvenIfNobodyWaitsForIt() {
        assertStuck("0 bcast 8 0; 1 compute 1", "t.txt:1", "rank 1 ends without calling it");
    }

    @Test
    void aBlockThatIsTooLargeIsFoundWhereSizesDifferByPeer() {
        assertStuck("0 gatherv 4 4 8 0; 1 gatherv 9 0 0 0", "t.txt:1: truncated", "room for 8 bytes", "9 at t.txt:2");
        assertStuck("0 scatterv 4 9 4 0; 1 scatterv 0 0 8 0", "t.txt:2: truncated", "rank 0 sends 9 at t.txt:1");
        assertStuck("0 allgatherv 4 4 8; 1 allgatherv 9 4 9", "t.txt:1: truncated", "rank 1 sends 9");
        assertStuck("0 alltoallv 3 1 2 4 1 3; 1 alltoallv 9 5 4 6 2 4", "room for 4 bytes in all, but is sent 6");
    }

    @Test
    void anExchangeWithItselfCanBeTruncated() {
        assertStuck("0 sendRecv 9 0 8 0", "truncated", "room for 8 bytes");
    }

    @Test
    void aTruncatedMessageGivesBothLinesAndBothSizes() {
        assertStuck("0 send 1 3 9; 1 recv 0 3 8", "t.txt:2: truncated", "room for 8 bytes", "sent it 9", "t.txt:1");
    }

    @Test
    void aTruncatedCollectiveFailsToo() {
        assertStuck("0 bcast 9 0; 1 bcast 8 0", "t.txt:2: truncated message in bcast");
    }

    @Test
    void aSendThatNobodyReceivesIsOnlyAWarning() {
        assertThat(scenario("0 send 1 3 8; 0 send 1 4 8; 1 compute 1").run().warnings())
                .map(Warning::toString)
                .singleElement()
                .asString()
                .contains("t.txt:1", "tag 3", "never received", "1 more");
    }

    private static void assertStuck(String lines, String... parts) {
        assertThatThrownBy(() -> scenario(lines).run())
                .isInstanceOf(CannotCompleteException.class)
                .hasMessageContainingAll(parts);
    }
}
