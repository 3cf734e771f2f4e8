package org.smpireplay.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimerHeapTest {
    private static final class Silent extends Timer {
        @Override
        protected void fire() {}
    }

    @Test
    void theFirstTimerHasTheLeastKeyThroughAnyMixOfPutsMovesAndRemovals() {
        Random random = new Random(1);
        List<Silent> timers = Stream.generate(Silent::new).limit(200).toList();
        TimerHeap<Silent> heap = new TimerHeap<>();
        Map<Silent, Double> expected = new HashMap<>();
        for (int step = 0; step < 10_000; step++) {
            Silent timer = timers.get(random.nextInt(timers.size()));
            int choice = random.nextInt(5);
            if (choice == 0) {
                heap.remove(timer);
                expected.remove(timer);
            } else if (choice == 1 && !expected.isEmpty()) {
                double least = Collections.min(expected.values());
                assertThat(heap.firstKey()).isEqualTo(least);
                assertThat(expected.remove(heap.removeFirst())).isEqualTo(least);
            } else {
                double key = random.nextInt(50) * Math.pow(10, random.nextInt(20) - 10);
                heap.put(timer, key);
                expected.put(timer, key);
            }
            assertThat(heap.size()).isEqualTo(expected.size());
        }
    }

    @Test
    void aKeyThatRoundingMadeNegativeComesFirst() {
        TimerHeap<Silent> heap = new TimerHeap<>();
        Silent early = new Silent();
        heap.put(new Silent(), 1e-30);
        heap.put(early, -1e-20);

        assertThat(heap.removeFirst()).isSameAs(early);
    }
}
