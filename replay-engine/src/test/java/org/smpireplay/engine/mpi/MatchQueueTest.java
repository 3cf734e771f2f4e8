package org.smpireplay.engine.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.smpireplay.trace.Event;

class MatchQueueTest {
    @Test
    void aLongQueueFindsWhatASearchFromTheFrontFinds() {
        Random random = new Random(1);
        MatchQueue queue = new MatchQueue();
        List<Post> plain = new ArrayList<>();
        for (int step = 0; step < 20_000; step++) {
            Post post = randomPost(random);
            if (random.nextInt(400) >= plain.size()) {
                queue.add(post);
                plain.add(post);
                continue;
            }
            Post expected = plain.stream().filter(post::matches).findFirst().orElse(null);

            assertThat(queue.find(post)).isSameAs(expected);
            if (expected != null) {
                queue.remove(expected);
                plain.remove(expected);
            }
        }
    }

    @SuppressWarnings("NullAway") // A queue never looks at a post's owner.
    private static Post randomPost(Random random) {
        return new Receive(null, 0, random.nextInt(6) - 2, sourceOrTag(random), sourceOrTag(random));
    }

    private static int sourceOrTag(Random random) {
        return random.nextInt(5) == 0 ? Event.ANY : random.nextInt(8);
    }
}
