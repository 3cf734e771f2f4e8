package org.smpireplay.engine.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ResourceNumbersTest {
    @Test
    void resourcesAllOverAVastMachineGetSmallNumbersThatLeadBackToThem() {
        ResourceNumbers numbers = new ResourceNumbers();
        for (int resource : new Random(1).ints(100, 0, Integer.MAX_VALUE).toArray()) {
            int number = numbers.numberOf(resource);

            assertThat(number).isBetween(0, 799).isEqualTo(numbers.numberOf(resource));
            assertThat(numbers.resourceOf(number)).isEqualTo(resource);
        }
    }
}
