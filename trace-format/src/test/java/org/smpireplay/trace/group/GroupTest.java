package org.smpireplay.trace.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.smpireplay.trace.Event;

class GroupTest {
    @Test
    void bothTranslationsAgreeWithAPlainList() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            List<Integer> all = new ArrayList<>(IntStream.range(0, 8).boxed().toList());
            Collections.shuffle(all, random);
            List<Integer> members = all.subList(0, random.nextInt(6));
            Group group = Group.of(members.stream().mapToInt(rank -> rank).toArray());
            assertThat(IntStream.range(0, 8).map(group::rankOf).boxed())
                    .isEqualTo(
                            IntStream.range(0, 8).map(members::indexOf).boxed().toList());
            assertThat(IntStream.of(group.toArray()).boxed()).isEqualTo(members);
        }
    }

    @Test
    void groupsCompareByTheirMembersHoweverTheyWereMade() {
        assertThat(Group.range(1 << 24).include(Group.strided(9, 3, -4)))
                .isEqualTo(Group.of(9, 5, 1))
                .hasSameHashCodeAs(Group.of(9, 5, 1))
                .isNotEqualTo(Group.of(1, 5, 9));
        assertThat(Group.of(3, 3).hasRepeats()).isTrue();
    }

    @Test
    void aGridIsAsSquareAsItsSizeAllows() {
        assertThat(Grid.balancedLengths(72, 2)).containsExactly(9, 8);
        assertThat(Grid.balancedLengths(360, 3)).containsExactly(9, 8, 5);
        assertThat(Grid.balancedLengths(7, 3)).containsExactly(7, 1, 1);
        assertThat(Grid.balancedLengths(1_000_000, 3)).containsExactly(100, 100, 100);
    }

    @Test
    void neighboursComeInMpisOrder() {
        Grid grid = new Grid(new int[] {3, 4}, new boolean[] {false, true});
        assertThat(grid.sources(3)).containsExactly(Event.PROC_NULL, 7, 2, 0);
    }
}
