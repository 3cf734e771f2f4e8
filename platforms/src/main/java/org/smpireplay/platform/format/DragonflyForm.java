package org.smpireplay.platform.format;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.smpireplay.platform.Limits;
import org.smpireplay.platform.topology.Dragonfly;
import org.smpireplay.platform.topology.Topology;
import org.smpireplay.platform.yaml.YamlNode;

/** {@code topology: dragonfly}. */
final class DragonflyForm implements TopologyForm {
    @Override
    public String name() {
        return "dragonfly";
    }

    @Override
    public List<String> keys() {
        return List.of(
                "groups",
                "chassis",
                "switches",
                "nodes-per-switch",
                "global-ports",
                "global-bandwidth",
                "column-bandwidth",
                "row-bandwidth",
                "routes");
    }

    @Override
    public Topology read(YamlNode network, int nodes, double cableBytesPerSecond) {
        int chassis = network.get("chassis").integer(1, Limits.HOSTS, 1);
        int switches = network.require("switches").integer(1, Limits.HOSTS);
        int nodesPerSwitch = network.require("nodes-per-switch").integer(1, Limits.HOSTS);
        double groupSwitches = (double) chassis * switches;
        int groups = network.get("groups").text("auto").equalsIgnoreCase("auto")
                ? (int) Math.ceil(TopologyForm.counted(nodes) / (groupSwitches * nodesPerSwitch))
                : network.get("groups").integer(1, Limits.HOSTS);
        if (network.has("global-ports") && network.has("global-bandwidth")) {
            throw network.error("give 'global-ports' or 'global-bandwidth', not both");
        }
        // With fewer ports than other groups, each pair of groups gets a share of a cable.
        double portsPerPair = network.has("global-ports")
                ? network.get("global-ports").integer(1, Limits.HOSTS) * groupSwitches / Math.max(1, groups - 1)
                : 1;
        return new Dragonfly(
                groups,
                chassis,
                switches,
                nodesPerSwitch,
                (int) Math.max(1, Math.min(portsPerPair, Limits.LINKS)),
                Values.bandwidth(network.get("global-bandwidth"), Math.min(1, portsPerPair) * cableBytesPerSecond),
                Values.bandwidth(network.get("column-bandwidth"), cableBytesPerSecond),
                Values.bandwidth(network.get("row-bandwidth"), cableBytesPerSecond),
                TopologyForm.hasSimgridRoutes(network));
    }

    @Override
    public @Nullable Map<String, Object> write(Topology topology) {
        if (!(topology instanceof Dragonfly dragonfly)) {
            return null;
        }
        return Values.fields(
                "groups", dragonfly.groups(),
                "chassis", dragonfly.chassis(),
                "switches", dragonfly.switches(),
                "nodes-per-switch", dragonfly.nodesPerSwitch(),
                "global-bandwidth", Values.bandwidth(dragonfly.globalBytesPerSecond()),
                "column-bandwidth", Values.bandwidth(dragonfly.columnBytesPerSecond()),
                "row-bandwidth", Values.bandwidth(dragonfly.rowBytesPerSecond()),
                "routes", TopologyForm.routes(dragonfly.simgridRoutes()));
    }
}
