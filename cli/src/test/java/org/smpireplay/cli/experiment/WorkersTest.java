package org.smpireplay.cli.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class WorkersTest {
    @Test
    void aTaskThatRanOutOfMemoryBesideOthersRunsAgainAlone() throws Exception {
        Queue<Integer> done = new ConcurrentLinkedQueue<>();
        new Workers(2).runAll(4, (number, alone) -> {
            if (number == 1 && !alone) {
                throw new OutOfMemoryError();
            }
            done.add(number);
        });
        assertThat(done).containsExactlyInAnyOrder(0, 1, 2, 3).last().isEqualTo(1);
    }

    @Test
    void aFailureToSaveEndsTheSweep() {
        assertThatThrownBy(() -> new Workers(2).runAll(4, (number, alone) -> {
                    throw new IOException("the disk is full");
                }))
                .hasRootCauseMessage("the disk is full");
    }
}
