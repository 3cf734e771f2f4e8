package org.smpireplay.cli.run;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.smpireplay.cli.output.Quantities;
import org.smpireplay.engine.Prediction;
import org.smpireplay.engine.settings.Setting;
import org.smpireplay.engine.settings.Settings;
import org.smpireplay.platform.Blueprint;
import org.smpireplay.platform.Placement;

/** Which machine and which model a prediction used, for every report to say. */
public record ModelSummary(String platformName, boolean builtIn, Prediction prediction) {
    /** Whose defaults applied: {@code simgrid} or {@code neutral}. */
    public String defaults() {
        return prediction.settings().dialect() == Blueprint.Dialect.SIMGRID ? "simgrid" : "neutral";
    }

    public String describePlatform() {
        Placement placement = prediction.job().placement();
        BitSet used = new BitSet();
        for (int rank = 0; rank < placement.ranks(); rank++) {
            used.set(placement.host(rank));
        }
        return platformName + ", " + Quantities.count(used.cardinality()) + " of "
                + Quantities.count(prediction.machine().hostCount(), "host") + ", placement: "
                + placement.description();
    }

    public String describeModel() {
        Settings settings = prediction.settings();
        return (settings.dialect() == Blueprint.Dialect.SIMGRID ? "SimGrid's" : "neutral") + " defaults, network "
                + settings.text(Setting.NETWORK_MODEL) + ", sharing " + settings.text(Setting.SHARING)
                + ", collectives " + settings.text(Setting.SELECTOR);
    }

    /** What a reader must know to take the number rightly, although nothing is wrong. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        Settings settings = prediction.settings();
        if (builtIn) {
            notes.add("No platform was given, so the built-in cluster '" + platformName + "' was sized to the trace.");
        }
        if (!settings.flag(Setting.SIMULATE_COMPUTE)) {
            notes.add("Compute bursts took no time, because compute.simulate is off.");
        } else if (prediction.hasBurstsInSeconds()) {
            notes.add(
                    prediction.recordedSpeedFlops().isPresent()
                            ? "Compute bursts were scaled from a recorded core speed of "
                                    + Quantities.flops(
                                            prediction.recordedSpeedFlops().getAsDouble()) + "/s."
                            : "Compute bursts keep their recorded length, whatever the platform's core speed:"
                                    + " the recording machine's is unknown (compute.recorded-speed).");
        }
        if (settings.text(Setting.SHARING).equals("none")) {
            notes.add("Flows did not share links, so contention is left out.");
        }
        return notes;
    }
}
