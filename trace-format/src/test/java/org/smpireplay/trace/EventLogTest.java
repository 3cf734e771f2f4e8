package org.smpireplay.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EventLogTest {
    private static List<String> contents(EventLog log) {
        List<String> events = new ArrayList<>();
        Cursor cursor = log.cursor();
        for (Event event = new Event(); cursor.next(event); ) {
            events.add(event.line + " " + event);
        }
        return events;
    }

    @Test
    void eventsComeBackAsTheyWentInAcrossChunks() {
        Random random = new Random(1);
        EventLog log = new EventLog();
        List<Op> ops = List.of(Op.values());
        List<String> expected = new ArrayList<>();
        Event event = new Event();
        for (int i = 0; i < 3000; i++) {
            event.reset(ops.get(random.nextInt(ops.size())), event.line + random.nextInt(300));
            event.peer = random.nextInt(1000) - 2;
            event.receiveTag = random.nextInt(3) - 1;
            event.count = random.nextLong() >>> (1 + random.nextInt(63));
            event.amount = random.nextBoolean() ? random.nextDouble() : 0;
            event.request = random.nextInt(3) - 1;
            event.exclusive = random.nextBoolean();
            event.members = random.ints(random.nextInt(3), 0, 999).toArray();
            event.sendCounts = random.longs(i == 1500 ? 20_000 : random.nextInt(3), 0, 1L << 40)
                    .toArray();
            log.add(event);
            expected.add(event.line + " " + event);
        }

        assertThat(contents(log)).isEqualTo(expected);
    }

    @Test
    void repeatedSizesAndRoundAmountsComeBackWhicheverWayTheyWentIn() {
        Random random = new Random(2);
        EventLog log = new EventLog();
        List<String> expected = new ArrayList<>();
        Event event = new Event();
        for (int i = 0; i < 30_000; i++) {
            boolean burst = random.nextInt(3) == 0;
            event.reset(burst ? Op.COMPUTE : Op.SEND, event.line + random.nextInt(3));
            event.amount = burst ? random.nextInt(1 << 23) : 0;
            event.count = burst ? 0 : 200 * random.nextInt(2);
            event.type = burst ? 0 : random.nextInt(2);
            if (random.nextBoolean()) {
                log.add(event);
            } else if (burst) {
                log.addAmount(event.op, event.line, event.amount);
            } else {
                log.addMessage(event.op, event.line, 0, 0, event.count, event.type, Event.NONE);
            }
            expected.add(event.line + " " + event);
        }

        assertThat(contents(log)).isEqualTo(expected);
    }

    @Test
    void aLogThatPassedOnItsRoomKeepsItsEventsAndCanGrow() {
        EventLog first = new EventLog();
        EventLog second = new EventLog();
        first.addAmount(Op.COMPUTE, 1, 5);
        List<String> before = contents(first);
        first.addAmount(Op.COMPUTE, 2, 6);

        first.passRoomTo(second);
        second.addAmount(Op.SLEEP, 3, 7);
        first.addAmount(Op.COMPUTE, 4, 8);

        assertThat(contents(first)).hasSize(3).startsWith(before.get(0));
        assertThat(contents(second)).singleElement().asString().startsWith("3 sleep[7.0");
    }

    @Test
    void aTypicalMessageTakesAtMost16Bytes() {
        EventLog log = new EventLog();
        log.addMessage(Op.SEND, 1, 1_000_000, 99, 1_000_000, 6, 11);

        assertThat(log.chunks()[0]).hasSizeLessThanOrEqualTo(16);
    }

    @Test
    void warningsOfOneKindKeepTheEarliestWhateverTheirOrder() {
        Warnings warnings = new Warnings();
        warnings.guess("kind", new Position("rank-10", 1), "late");
        warnings.guess("kind", new Position("rank-2", 9), "early");

        assertThat(warnings.toList()).singleElement().hasToString("rank-2:9: early (and 1 more like it) [kind]");
    }
}
