package org.smpireplay.engine.sharing;

import java.util.function.IntToDoubleFunction;

/**
 * What a flow asks of the links. At a given <em>level</em> it has the share {@code level x weight}, and puts {@code
 * level x loads[i]} bytes a second on {@code links[i]}. Flows between the same two hosts share one demand, which nobody
 * writes to.
 */
public final class Demand {
    final int[] links;
    final double[] loads;
    final double weight;
    final double capLevel;

    /**
     * Describes a flow's demand.
     *
     * @param links the shared links that the flow uses, each once
     * @param uses for each link, the bytes that it carries for one byte of the flow
     * @param capBytesPerSecond the greatest share that the flow can use
     */
    public Demand(int[] links, double[] uses, double weight, double capBytesPerSecond) {
        this.links = links;
        this.loads = new double[uses.length];
        for (int i = 0; i < uses.length; i++) {
            loads[i] = uses[i] * weight;
        }
        this.weight = weight;
        this.capLevel = capBytesPerSecond / weight;
    }

    /** Whether the flow always runs at its cap. */
    public boolean sharesNothing() {
        return links.length == 0;
    }

    /** How long the bytes take when no other flow uses the links, which have these capacities. */
    public double secondsAlone(double bytes, IntToDoubleFunction capacities) {
        double level = capLevel;
        for (int i = 0; i < links.length; i++) {
            level = Math.min(level, capacities.applyAsDouble(links[i]) / loads[i]);
        }
        return bytes / (level * weight);
    }

    /** How long the bytes take at the cap. */
    public double secondsAtCap(double bytes) {
        return bytes / (capLevel * weight);
    }
}
