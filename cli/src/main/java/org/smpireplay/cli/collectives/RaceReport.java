package org.smpireplay.cli.collectives;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.smpireplay.cli.output.Json;
import org.smpireplay.cli.output.Quantities;
import org.smpireplay.cli.output.Table;
import org.smpireplay.engine.collective.algorithm.Algorithm;

/** The results of races, for people and for programs. */
final class RaceReport {
    private RaceReport() {}

    static void printText(List<Race> races, String platformName, PrintWriter out) {
        out.println("Platform: " + platformName);
        for (Race race : races) {
            out.println();
            printText(race, out);
        }
    }

    private static void printText(Race race, PrintWriter out) {
        out.println(race.operation().label() + " on " + Quantities.count(race.ranks(), "rank"));
        out.println();
        Table winners = new Table(">Size", "Winner", ">Time", "Runner-up", ">", "Chosen now", ">");
        for (Heat heat : race.heats()) {
            winners.row(
                    Quantities.bytes((double) heat.sizeBytes()),
                    heat.winner().algorithm(),
                    Quantities.seconds(heat.winner().seconds()),
                    heat.runnerUp().map(Heat.Run::algorithm).orElse(""),
                    heat.runnerUp().map(run -> slowdown(heat, run) + "x").orElse(""),
                    heat.current().algorithm(),
                    slowdown(heat, heat.current()) + "x");
        }
        winners.print(out, "  ");
        out.println();
        slowdowns(race).print(out, "  ");
    }

    private static Table slowdowns(Race race) {
        List<String> headings = new ArrayList<>(List.of("Time / winner's"));
        race.heats().forEach(heat -> headings.add(">" + Quantities.bytes((double) heat.sizeBytes())));
        Table table = new Table(headings.toArray(String[]::new));
        for (Algorithm algorithm : race.operation().algorithms()) {
            List<String> cells = new ArrayList<>(List.of(algorithm.name()));
            for (Heat heat : race.heats()) {
                cells.add(heat.runOf(algorithm.name())
                        .map(run -> slowdown(heat, run))
                        .orElse("-"));
            }
            table.row(cells.toArray());
        }
        return table;
    }

    private static String slowdown(Heat heat, Heat.Run run) {
        return String.format(Locale.ROOT, "%.2f", heat.slowdown(run));
    }

    static void printJson(List<Race> races, PrintWriter out) throws IOException {
        Json.write(out, json -> {
            json.writeArrayFieldStart("results");
            for (Race race : races) {
                for (Heat heat : race.heats()) {
                    write(race, heat, json);
                }
            }
            json.writeEndArray();
        });
    }

    private static void write(Race race, Heat heat, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("operation", race.operation().label());
        json.writeNumberField("ranks", race.ranks());
        json.writeNumberField("sizeBytes", heat.sizeBytes());
        json.writeStringField("winner", heat.winner().algorithm());
        json.writeStringField("chosenNow", heat.current().algorithm());
        json.writeObjectFieldStart("secondsByAlgorithm");
        for (Heat.Run run : heat.runs()) {
            json.writeNumberField(run.algorithm(), run.seconds());
        }
        json.writeEndObject();
        json.writeEndObject();
    }
}
