package org.smpireplay.engine.network;

import org.smpireplay.engine.sharing.Demand;

/** What every transfer from one host to another has in common. */
final class Path extends Demand {
    double latencySeconds;
}
