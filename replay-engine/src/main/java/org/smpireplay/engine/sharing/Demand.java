package org.smpireplay.engine.sharing;

import java.util.function.IntToDoubleFunction;

/**
 * What a flow asks of the links. At a given <em>level</em> it has the share {@code level x weight}, and each link
 * carries that share times the flow's use of it. Flows between the same two hosts have one demand. Immutable.
 */
public class Demand {
    /** Uses are counted in whole numbers. This one means that the link carries the flow's bytes once. */
    public static final int FULL_USE = 20;

    final double weight;
    final double capLevel;
    private final int linkCount;
    private final int[] linksAndUses;

    /**
     * Describes a flow's demand.
     *
     * @param linksAndUses each shared link that the flow uses, once, followed by its use; the array is kept
     * @param capBytesPerSecond the greatest share that the flow can use
     */
    public Demand(int[] linksAndUses, double weight, double capBytesPerSecond) {
        this.linksAndUses = linksAndUses;
        this.linkCount = linksAndUses.length / 2;
        this.weight = weight;
        this.capLevel = capBytesPerSecond / weight;
    }

    /** How long the bytes take when no other flow uses the links, which have these capacities. */
    public final double secondsAlone(double bytes, IntToDoubleFunction capacities) {
        double level = capLevel;
        for (int i = 0; i < linkCount; i++) {
            level = Math.min(level, capacities.applyAsDouble(link(i)) / load(i));
        }
        return bytes / (level * weight);
    }

    final double secondsAtCap(double bytes) {
        return bytes / (capLevel * weight);
    }

    /** With none, the flow always runs at its cap. */
    final int linkCount() {
        return linkCount;
    }

    final int link(int index) {
        return linksAndUses[2 * index];
    }

    /** The bytes a second that the link carries for each unit of the flow's level. */
    final double load(int index) {
        return linksAndUses[2 * index + 1] * (weight * (1.0 / FULL_USE));
    }
}
