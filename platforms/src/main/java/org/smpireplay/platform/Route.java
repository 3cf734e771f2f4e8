package org.smpireplay.platform;

import java.util.Arrays;

/** A reusable list of link ids, from source to destination. It belongs to one thread. */
public final class Route {
    private int[] links = new int[16];
    private int size;
    private double extraLatencySeconds;

    public void clear() {
        size = 0;
        extraLatencySeconds = 0;
    }

    public void add(int link) {
        if (size == links.length) {
            links = Arrays.copyOf(links, 2 * size);
        }
        links[size++] = link;
    }

    /** Adds latency that belongs to no link, such as the distance between Vivaldi coordinates. */
    public void addLatency(double seconds) {
        extraLatencySeconds += seconds;
    }

    public int size() {
        return size;
    }

    public int link(int index) {
        return links[index];
    }

    public double extraLatencySeconds() {
        return extraLatencySeconds;
    }
}
