package org.smpireplay.engine.network;

import org.smpireplay.engine.sharing.Demand;

/** What every transfer from one host to another has in common. */
record Path(int source, int destination, double latencySeconds, Demand demand) {}
