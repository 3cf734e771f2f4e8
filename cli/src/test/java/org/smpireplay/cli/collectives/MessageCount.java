package org.smpireplay.cli.collectives;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.smpireplay.engine.collective.Choice;
import org.smpireplay.engine.collective.Planner;
import org.smpireplay.engine.collective.algorithm.Operation;
import org.smpireplay.engine.collective.script.Script;
import org.smpireplay.platform.Placement;
import org.smpireplay.studies.collectives.SingleCall;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.Op;
import org.smpireplay.trace.Warnings;
import org.smpireplay.trace.datatype.Predefined;

/** Does for a selector what {@code count-messages.c} does for a real library, whose first lines give the format. */
final class MessageCount {
    private final String[] words;
    private final int ranks;
    private final String flags;
    private long messages;
    private long bytes;
    private long checksum;
    private long turn;

    private MessageCount(String line) {
        words = line.split(" ");
        ranks = Integer.parseInt(words[0]);
        flags = words[4];
    }

    /**
     * The lines that the program would print if the library were the selector.
     *
     * @param ranksPerHost 0 for a single host
     */
    static List<String> simulated(String selector, int ranksPerHost, List<String> cases) {
        Choice choice = Choice.of(selector, Path.of(""), Map.of());
        Map<Integer, Planner> planners = new HashMap<>();
        return cases.stream()
                .map(MessageCount::new)
                .map(count ->
                        count.of(planners.computeIfAbsent(count.ranks, ranks -> planner(choice, ranks, ranksPerHost))))
                .toList();
    }

    /** The real lines that the selector does not match, each with its own. */
    static List<String> differences(String selector, int ranksPerHost, List<String> real) {
        List<String> simulated = simulated(selector, ranksPerHost, real);
        return IntStream.range(0, real.size())
                .filter(line -> !real.get(line).equals(simulated.get(line)))
                .mapToObj(line -> "real " + real.get(line) + ", simulated " + simulated.get(line))
                .toList();
    }

    private static Planner planner(Choice choice, int ranks, int ranksPerHost) {
        int[] hosts = IntStream.range(0, ranks)
                .map(rank -> ranksPerHost == 0 ? 0 : rank / ranksPerHost)
                .toArray();
        return new Planner(
                choice, SingleCall.of(Operation.BARRIER, ranks, 0, 0), new Placement(hosts, "test"), new Warnings());
    }

    private String of(Planner planner) {
        for (int rank = 0; rank < ranks; rank++) {
            Script script = new Script();
            planner.plan(script, event(rank), rank);
            turn = 0;
            follow(script, rank);
        }
        return String.join(" ", Arrays.copyOf(words, 5)) + " " + messages + " " + bytes + " "
                + Long.toHexString(checksum & 0xffffff);
    }

    private void follow(Script script, int rank) {
        for (Script.Step step = script.next(); step != Script.Step.END; step = script.next()) {
            switch (step) {
                case SEND, START_SEND, EXCHANGE -> count(rank, script.peer(), script.bytes(), 0);
                case SYNCHRONOUS_SEND -> count(rank, script.peer(), script.bytes(), 1);
                case FORK -> follow(script.forked(), rank);
                default -> {}
            }
        }
    }

    private void count(int from, int to, long sizeBytes, int synchronous) {
        long place = flags.contains("u") ? 0 : turn++;
        long key = (((place * 4099 + from) * 4099 + to) * 2 + synchronous) * 0x9E3779B97F4A7C15L + sizeBytes;
        checksum += ((key ^ (key >>> 29)) * 0xBF58476D1CE4E5B9L) >>> 32;
        messages++;
        bytes += sizeBytes;
    }

    private Event event(int rank) {
        boolean blocking = !words[1].startsWith("i");
        Event event = new Event()
                .reset(Op.valueOf(words[1].substring(blocking ? 0 : 1).toUpperCase(Locale.ROOT)), 1);
        long sizeBytes = Long.parseLong(words[2]);
        Predefined type = sizeBytes % Double.BYTES == 0 ? Predefined.DOUBLE : Predefined.BYTE;
        long count = sizeBytes / type.sizeBytes();
        event.request = blocking ? Event.NONE : 0;
        event.root = Integer.parseInt(words[3]);
        event.type = event.receiveType = type.id();
        event.count = event.receiveCount = count;
        event.commutative = !flags.contains("n");
        event.inPlace = flags.contains("p");
        long[] blocks = counts(count, peer -> peer + 1L);
        switch (event.op) {
            case ALLGATHERV, GATHERV, REDUCE_SCATTER -> {
                event.count = blocks[rank];
                event.receiveCounts = blocks;
            }
            case SCATTERV -> {
                event.sendCounts = blocks;
                event.receiveCount = blocks[rank];
            }
            case ALLTOALLV, ALLTOALLW -> {
                event.sendCounts = event.receiveCounts = counts(count, peer -> (long) peer + rank);
                event.sendTypes = event.receiveTypes =
                        IntStream.range(0, ranks).map(peer -> type.id()).toArray();
            }
            default -> {}
        }
        return event;
    }

    private long[] counts(long count, IntToLongFunction pattern) {
        return IntStream.range(0, ranks)
                .mapToLong(peer -> flags.contains("s") ? count * (pattern.applyAsLong(peer) % 3) : count)
                .toArray();
    }
}
