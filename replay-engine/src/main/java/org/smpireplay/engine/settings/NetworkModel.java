package org.smpireplay.engine.settings;

/** The values of {@code network.model}: each is a set of defaults for the factors and the weight. */
enum NetworkModel {
    SMPI(
            "0:2.01467;257:1.95341;732:1.9503;1426:1.61075;3484:1.88101;5776:2.18796;9376:2.59299;15424:3.48845;"
                    + "65472:11.6436",
            "0:0.812084;257:0.338112;732:0.341987;1426:0.608902;3484:0.77493;5776:1.08739;9376:0.58729;"
                    + "15424:0.697866;65472:0.940694",
            "8775"),
    LV08("13.01", "0.97", "20537"),
    CM02("1", "1", "0"),
    PLAIN("1", "1", "0");

    final String latencyFactor;
    final String bandwidthFactor;
    final String weightS;

    NetworkModel(String latencyFactor, String bandwidthFactor, String weightS) {
        this.latencyFactor = latencyFactor;
        this.bandwidthFactor = bandwidthFactor;
        this.weightS = weightS;
    }

    /** The end of a message about a name that is none of these. */
    static String adviceOn(String name) {
        return name.strip().equalsIgnoreCase("raw")
                ? "; for SimGrid's raw model, take CM02 and set network/TCP-gamma and network/crosstraffic to 0"
                : "";
    }
}
