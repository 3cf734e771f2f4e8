package org.smpireplay.cli.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import org.junit.jupiter.api.Test;

class SlurmTest {
    @Test
    void theLowerOfTheTwoArrayLimitsCounts() {
        assertThat(Slurm.largestArray("MaxArraySize    = 1001\nMaxJobCount = 7\n"))
                .isEqualTo(1001);
        assertThat(Slurm.largestArray("MaxArraySize = 1001\nSchedulerParameters = defer,max_array_tasks=50\n"))
                .isEqualTo(50);
        assertThatThrownBy(() -> Slurm.largestArray("MaxArraySize = 0\n")).hasMessageContaining("--shard");
    }

    @Test
    void neighbouringIndicesBecomeRanges() {
        assertThat(Slurm.ranges(BitSet.valueOf(new long[] {0b11_0100_1111}))).isEqualTo("0-3,6,8-9");
    }
}
