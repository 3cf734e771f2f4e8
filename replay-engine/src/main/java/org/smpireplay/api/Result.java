package org.smpireplay.api;

import java.util.List;
import org.smpireplay.engine.Prediction;
import org.smpireplay.trace.Warning;

/** What a replay predicts. Immutable. Ranks are numbered from 0. */
public final class Result {
    private final Prediction prediction;

    Result(Prediction prediction) {
        this.prediction = prediction;
    }

    /** When the last rank ends. */
    public double predictedSeconds() {
        return prediction.seconds();
    }

    /** Includes those inside collectives. */
    public long messages() {
        return prediction.messages();
    }

    /** Guesses and oddities, each with its file and line. The wording may change between releases. */
    public List<String> warnings() {
        return prediction.warnings().stream().map(Warning::toString).toList();
    }

    public int ranks() {
        return prediction.ranks();
    }

    public String host(int rank) {
        return prediction.hostName(rank);
    }

    public double finishSeconds(int rank) {
        return prediction.finishSeconds(rank);
    }

    public double computeSeconds(int rank) {
        return prediction.computeSeconds(rank);
    }
}
