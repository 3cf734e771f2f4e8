package org.smpireplay.platform.description;

import java.util.List;
import org.smpireplay.platform.Property;

/** One host, or a family of like hosts. The speed is each core's. */
public record Nodes(HostNames names, int cores, double speedFlops, List<Property> properties) {}
