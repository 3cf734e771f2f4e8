package org.smpireplay.engine.collective;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smpireplay.engine.collective.script.Script;
import org.smpireplay.platform.Placement;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.EventLog;
import org.smpireplay.trace.Provenance;
import org.smpireplay.trace.Trace;
import org.smpireplay.trace.TraceBuilder;
import org.smpireplay.trace.Warnings;
import org.smpireplay.trace.group.Communicator;

/** A planner for some ranks, with no trace behind it. Further communicators get the ids from 1. */
final class World {
    final Warnings warnings = new Warnings();
    final Planner planner;
    private final int ranks;

    World(int ranks, Choice choice, IntUnaryOperator hostOfRank, Communicator... communicators) {
        this.ranks = ranks;
        TraceBuilder builder = new TraceBuilder();
        Arrays.stream(communicators).forEach(builder::add);
        EventLog[] logs = new EventLog[ranks];
        Arrays.fill(logs, new EventLog());
        String[] files = new String[ranks];
        Arrays.fill(files, "app.trace");
        Trace trace = builder.build(logs, files, Provenance.untimed("test", List.of()));
        Placement placement =
                new Placement(IntStream.range(0, ranks).map(hostOfRank).toArray(), "test");
        planner = new Planner(choice, trace, placement, warnings);
    }

    World(int ranks, Choice choice) {
        this(ranks, choice, rank -> rank);
    }

    static Choice selector(String name) {
        return Choice.of(name, Path.of(""), Map.of());
    }

    static Choice forcing(String operation, String algorithm) {
        return Choice.of("default", Path.of(""), Map.of(operation, algorithm));
    }

    Script script(Event event, int worldRank) {
        Script script = new Script();
        planner.plan(script, event, worldRank);
        return script;
    }

    List<Script> scripts(IntFunction<Event> eventOfRank) {
        return IntStream.range(0, ranks)
                .mapToObj(rank -> script(eventOfRank.apply(rank), rank))
                .toList();
    }

    /** One rank's messages and waits in short, such as "recv 0; send 3 80". */
    String steps(Event event, int worldRank) {
        return Arrays.stream(allSteps(event, worldRank).split("; "))
                .filter(step -> !step.startsWith("copy") && !step.startsWith("reduce"))
                .collect(Collectors.joining("; "));
    }

    /** The same with its local work. */
    String allSteps(Event event, int worldRank) {
        Script script = script(event, worldRank);
        StringBuilder text = new StringBuilder();
        for (Script.Step step = script.next(); step != Script.Step.END; step = script.next()) {
            text.append(text.isEmpty() ? "" : "; ")
                    .append(
                            switch (step) {
                                case SEND -> "send " + script.peer() + " " + script.bytes();
                                case START_SEND -> "isend " + script.peer() + " " + script.bytes();
                                case RECEIVE -> "recv " + script.peer();
                                case START_RECEIVE, START_BACKGROUND_RECEIVE -> "irecv " + script.peer();
                                case EXCHANGE ->
                                    "isend " + script.peer() + " " + script.bytes() + "; irecv " + script.source()
                                            + "; waitall";
                                case WAIT_ALL -> "waitall";
                                case SYNCHRONOUS_SEND -> "ssend " + script.peer() + " " + script.bytes();
                                case COPY -> "copy " + script.bytes();
                                case REDUCE -> "reduce " + script.bytes();
                                case FORK -> "fork";
                                case JOIN -> "join";
                                default -> "wait";
                            });
        }
        return text.toString();
    }

    /** The algorithm that a call gets, as rank 0 sees it. Use it once for a world. */
    String chosenFor(Event event) {
        script(event, 0);
        String key = String.join(" and ", planner.algorithmsUsed().keySet());
        return key.substring(key.indexOf(": ") + 2);
    }
}
