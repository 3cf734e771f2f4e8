package org.smpireplay.engine.sharing;

import org.jspecify.annotations.Nullable;

/** The flows of one bottleneck that use one other link, taken together. It exists while there are any. */
final class Crossing {
    Bottleneck bottleneck;
    Link link;
    /** The sum of the hops' loads. */
    double load;

    @Nullable
    Hop firstHop;

    int indexInBottleneck;
    int indexInLink;

    Crossing(Bottleneck bottleneck, Link link) {
        this.bottleneck = bottleneck;
        this.link = link;
    }
}
