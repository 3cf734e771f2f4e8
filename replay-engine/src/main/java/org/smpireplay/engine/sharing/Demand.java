package org.smpireplay.engine.sharing;

import java.util.function.IntToDoubleFunction;

/**
 * What a flow asks of the links. At a given <em>level</em> it has the share {@code level x weight}, and each link
 * carries that share times the flow's use of it. A flow takes a copy, so one instance can describe one after another.
 */
public class Demand {
    /** A use is kept as a float that counts these parts. That holds the 1.05 of a link with acknowledgements exactly. */
    private static final int PARTS_PER_USE = 20;

    double weight = 1;
    double capLevel;
    long[] hops = {};
    int firstHop;
    /** With none, the flow always runs at its cap. */
    int hopCount;

    /** A flow's use of one shared link, as a word. Solvers keep arrays by link, so number those in use densely. A use of 1 carries the flow's bytes once; any part above 0 will do. */
    public static long hop(int link, double use) {
        return (long) Float.floatToRawIntBits((float) (use * PARTS_PER_USE)) << Integer.SIZE | link;
    }

    public static int link(long hop) {
        return (int) hop;
    }

    public static double use(long hop) {
        return load(hop, 1);
    }

    /** The bytes a second that the link carries for each unit of the flow's level. */
    static double load(long hop, double weight) {
        return Float.intBitsToFloat((int) (hop >>> Integer.SIZE)) * (weight * (1.0 / PARTS_PER_USE));
    }

    /**
     * Describes a flow's demand.
     *
     * @param hops holds a {@link #hop} for each shared link that the flow uses; those words must never change
     * @param capLevel the greatest share that the flow can use, over its weight. Loads are summed at it, so it must not dwarf the links' capacities.
     */
    public final void set(long[] hops, int firstHop, int hopCount, double weight, double capLevel) {
        this.hops = hops;
        this.firstHop = firstHop;
        this.hopCount = hopCount;
        this.weight = weight;
        this.capLevel = capLevel;
    }

    /** How many shared links the flow uses. */
    public final int linkCount() {
        return hopCount;
    }

    public final int linkAt(int index) {
        return link(hops[firstHop + index]);
    }

    public final double useAt(int index) {
        return load(hops[firstHop + index], 1);
    }

    public final double capBytesPerSecond() {
        return capLevel * weight;
    }

    /** How long the bytes take when no other flow uses the links, which have these capacities. */
    public final double secondsAlone(double bytes, IntToDoubleFunction capacities) {
        double level = capLevel;
        for (int i = firstHop; i < firstHop + hopCount; i++) {
            level = Math.min(level, capacities.applyAsDouble(link(hops[i])) / load(hops[i], weight));
        }
        return bytes / (level * weight);
    }

    final double secondsAtCap(double bytes) {
        return bytes / (capLevel * weight);
    }
}
