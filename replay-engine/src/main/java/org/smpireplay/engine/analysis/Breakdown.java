package org.smpireplay.engine.analysis;

import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.smpireplay.engine.Prediction;
import org.smpireplay.engine.Scenario;
import org.smpireplay.trace.Event;
import org.smpireplay.trace.Recording;

/** Where the ranks' time goes: by call, by innermost region and by wait state. Immutable. */
@SuppressWarnings("EnumOrdinal") // Ordinals only index what this class itself fills.
public final class Breakdown {
    /** The name of the time outside every region. */
    public static final String NO_REGION = "(no region)";

    /**
     * One call or region. Times are means over all ranks, so a list's rows sum to the mean finish time.
     *
     * @param count how often it was called or entered, on all ranks together
     * @param communicationSeconds the part of {@code seconds} inside MPI
     * @param waitingSeconds the part of that in a {@link WaitState}
     */
    public record Row(String name, long count, double seconds, double communicationSeconds, double waitingSeconds) {}

    private final Prediction prediction;
    private final Ledger ledger;
    private final List<Row> calls;
    private final List<Row> regions;

    Breakdown(Prediction prediction, Ledger ledger) {
        this.prediction = prediction;
        this.ledger = ledger;
        this.calls = rows(page -> page.secondsByActivity, ledger::label, ledger::activityAccount);
        this.regions = rows(page -> page.secondsByRegion, this::regionName, ledger::regionAccount);
    }

    /** Replays the scenario once, at little more than the cost of a plain run. */
    public static Breakdown of(Scenario scenario) {
        Ledger ledger = new Ledger(scenario.recording().ranks());
        Tracker tracker = new Tracker(scenario.recording(), List.of(ledger), null, false);
        return new Breakdown(scenario.prepare(tracker).run().get(0), ledger);
    }

    public Prediction prediction() {
        return prediction;
    }

    /** The calls that took time, the longest first. Computing counts as one, called {@code compute}. */
    public List<Row> calls() {
        return calls;
    }

    /** The regions that took time, the longest first, each without those inside it. */
    public List<Row> regions() {
        return regions;
    }

    /** The values sum to the rank's finish time. */
    public Map<String, Double> secondsByCall(int rank) {
        return named(ledger.pages[rank].secondsByActivity, ledger::label);
    }

    /** The values sum to the rank's finish time. */
    public Map<String, Double> secondsByRegion(int rank) {
        return named(ledger.pages[rank].secondsByRegion, this::regionName);
    }

    public double waitingSeconds(int rank, WaitState state) {
        return ledger.pages[rank].waitingSeconds[state.ordinal()];
    }

    public double meanWaitingSeconds(WaitState state) {
        double sum = 0;
        for (Ledger.Page page : ledger.pages) {
            sum += page.waitingSeconds[state.ordinal()];
        }
        return sum / ledger.pages.length;
    }

    /** The rank's time inside MPI that is no wait state: latency, transfers and overheads. */
    public double transferringSeconds(int rank) {
        double rest = prediction.waitSeconds(rank);
        for (double seconds : ledger.pages[rank].waitingSeconds) {
            rest -= seconds;
        }
        return Math.max(0, rest);
    }

    static String regionName(Recording recording, int region) {
        return region == Event.NONE ? NO_REGION : recording.name(region);
    }

    private String regionName(int region) {
        return regionName(prediction.job().recording(), region);
    }

    private List<Row> rows(
            Function<Ledger.Page, Int2DoubleMap> column,
            IntFunction<String> names,
            IntFunction<Ledger.Account> accounts) {
        IntSet used = new IntOpenHashSet();
        for (Ledger.Page page : ledger.pages) {
            used.addAll(column.apply(page).keySet());
        }
        List<Row> rows = new ArrayList<>();
        int ranks = prediction.ranks();
        for (int id : used.toIntArray()) {
            Ledger.Account account = accounts.apply(id);
            rows.add(new Row(
                    names.apply(id),
                    account.count,
                    account.seconds / ranks,
                    account.communicationSeconds / ranks,
                    account.waitingSeconds / ranks));
        }
        rows.sort(Comparator.comparingDouble(Row::seconds).reversed().thenComparing(Row::name));
        return List.copyOf(rows);
    }

    private static Map<String, Double> named(Int2DoubleMap seconds, IntFunction<String> names) {
        Map<String, Double> byName = new TreeMap<>();
        for (Int2DoubleMap.Entry entry : seconds.int2DoubleEntrySet()) {
            byName.merge(names.apply(entry.getIntKey()), entry.getDoubleValue(), Double::sum);
        }
        return byName;
    }
}
