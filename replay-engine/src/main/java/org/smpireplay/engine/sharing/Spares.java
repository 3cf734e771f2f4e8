package org.smpireplay.engine.sharing;

import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Kernel;

/**
 * Hops, crossings, bottlenecks and links that are out of use. A message needs a dozen of them for a few microseconds; taking the ones that
 * were given back last keeps the solver's working set in the processor's cache, where fresh objects would flush it.
 */
final class Spares {
    private final Kernel kernel;
    private final ArrayDeque<Bottleneck> bottlenecks = new ArrayDeque<>();
    private final ArrayDeque<Link> links = new ArrayDeque<>();
    private @Nullable Hop firstHop;
    private Crossing[] crossings = new Crossing[16];
    private int crossingCount;

    Spares(Kernel kernel) {
        this.kernel = kernel;
    }

    /** Puts a hop in front of the flow's others. */
    void addHop(Flow flow, Link link, double load) {
        Hop hop = firstHop;
        if (hop == null) {
            hop = new Hop(flow, link);
        } else {
            firstHop = hop.nextOfFlow;
            hop.flow = flow;
            hop.link = link;
        }
        hop.load = load;
        hop.nextOfFlow = flow.firstHop;
        flow.firstHop = hop;
    }

    /** The hops must have left their links. */
    void keepHopsOf(Flow flow) {
        Hop last = flow.firstHop;
        if (last != null) {
            while (last.nextOfFlow != null) {
                last = last.nextOfFlow;
            }
            last.nextOfFlow = firstHop;
            firstHop = flow.firstHop;
            flow.firstHop = null;
        }
    }

    /** An empty crossing. */
    Crossing crossing(Bottleneck bottleneck, Link link) {
        if (crossingCount == 0) {
            return new Crossing(bottleneck, link);
        }
        Crossing crossing = crossings[--crossingCount];
        crossing.bottleneck = bottleneck;
        crossing.link = link;
        crossing.load = 0;
        return crossing;
    }

    /** An empty bottleneck. */
    Bottleneck bottleneck(Link link) {
        Bottleneck bottleneck = bottlenecks.pollLast();
        if (bottleneck == null) {
            return new Bottleneck(kernel, this, link);
        }
        bottleneck.link = link;
        return bottleneck;
    }

    /** A link that has yet to be reset. */
    Link link() {
        Link link = links.pollLast();
        return link == null ? new Link() : link;
    }

    void keep(Link link) {
        links.addLast(link);
    }

    void keep(Bottleneck bottleneck) {
        bottlenecks.addLast(bottleneck);
    }

    void keep(Crossing crossing) {
        if (crossingCount == crossings.length) {
            crossings = Arrays.copyOf(crossings, 2 * crossingCount);
        }
        crossings[crossingCount++] = crossing;
    }
}
