package org.smpireplay.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KernelTest {
    private final Kernel kernel = new Kernel();
    private final List<String> resumed = new ArrayList<>();

    private static Timer timer(Runnable action) {
        return new Timer() {
            @Override
            protected void fire() {
                action.run();
            }
        };
    }

    private final class Named extends Actor {
        private final String name;
        private final List<Named> toWake;

        Named(String name, int order, Named... toWake) {
            this.name = name;
            this.order = order;
            this.toWake = List.of(toWake);
        }

        @Override
        protected void fire() {
            kernel.wake(this);
        }

        @Override
        protected void resume() {
            resumed.add(name);
            toWake.forEach(kernel::wake);
        }
    }

    @Test
    void everyTimerFiresAtItsTimeWhetherOrNotItsDelaySharesALane() {
        Random random = new Random(1);
        List<Double> lateBy = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            // Far more delays than queues, and a few so common that their queues wrap round and grow.
            double delay = random.nextBoolean() ? 10 + 50 * random.nextInt(3) : random.nextInt(500);
            double start = random.nextInt(1000);
            Timer end = timer(() -> lateBy.add(kernel.now() - start - delay));
            kernel.schedule(timer(() -> kernel.scheduleAfter(end, delay)), start);
        }

        kernel.run(() -> {});

        assertThat(lateBy).hasSize(5000).containsOnly(0.0);
    }

    @Test
    void timersOfAllKindsWithinANanosecondMakeOneInstant() {
        List<Double> settledAt = new ArrayList<>();
        kernel.pause(new Named("a", 0), 1 + 4e-10);
        kernel.scheduleAfter(timer(() -> {}), 1 + 8e-10);
        kernel.schedule(timer(() -> {}), 1);
        kernel.pause(new Named("b", 0), 1 + 12e-10);

        kernel.run(() -> settledAt.add(kernel.now()));

        assertThat(settledAt).containsExactly(0.0, 1.0, 1 + 12e-10);
    }

    @Test
    void actorsResumeByOrderThenAsTheyWokeAndThoseThatTheyWakeComeLast() {
        kernel.wake(new Named("fourth", 1 << 24));
        kernel.wake(new Named("second", 5, new Named("fifth", 9), new Named("sixth", 0)));
        kernel.wake(new Named("third", 5));
        kernel.wake(new Named("first", 4));

        kernel.run(() -> {});

        assertThat(resumed).containsExactly("first", "second", "third", "fourth", "fifth", "sixth");
    }

    @Test
    void aCrowdOfActorsResumesInThatOrderToo() {
        List<String> expected = new ArrayList<>();
        for (int actor = 0; actor < 300; actor++) {
            kernel.wake(new Named(actor % 100 * 37 % 100 + "." + actor / 100, actor % 100 * 37 % 100));
            expected.add(actor / 3 + "." + actor % 3);
        }

        kernel.run(() -> {});

        assertThat(resumed).isEqualTo(expected);
    }
}
