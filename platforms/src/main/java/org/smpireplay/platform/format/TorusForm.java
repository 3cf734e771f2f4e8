package org.smpireplay.platform.format;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.smpireplay.platform.Limits;
import org.smpireplay.platform.topology.Topology;
import org.smpireplay.platform.topology.Torus;
import org.smpireplay.platform.yaml.YamlNode;

/** {@code topology: torus}, by its sides or by the number of its dimensions. */
final class TorusForm implements TopologyForm {
    @Override
    public String name() {
        return "torus";
    }

    @Override
    public List<String> keys() {
        return List.of("dimensions", "routes");
    }

    @Override
    public int linksBetweenNeighbours() {
        return 1;
    }

    @Override
    public Topology read(YamlNode network, int nodes, double cableBytesPerSecond) {
        YamlNode dimensions = network.require("dimensions");
        List<Integer> sides = dimensions.isList()
                ? dimensions.each(side -> side.integer(1, Limits.HOSTS))
                : Torus.holding(TopologyForm.counted(nodes), dimensions.integer(1, Limits.DIMENSIONS))
                        .dimensions();
        return new Torus(sides, TopologyForm.hasSimgridRoutes(network));
    }

    @Override
    public @Nullable Map<String, Object> write(Topology topology) {
        return topology instanceof Torus torus
                ? Values.fields("dimensions", torus.dimensions(), "routes", TopologyForm.routes(torus.simgridRoutes()))
                : null;
    }
}
