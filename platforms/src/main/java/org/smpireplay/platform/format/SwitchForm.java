package org.smpireplay.platform.format;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.smpireplay.platform.topology.LinkType;
import org.smpireplay.platform.topology.SingleSwitch;
import org.smpireplay.platform.topology.Topology;
import org.smpireplay.platform.yaml.YamlNode;

/** {@code topology: switch}. */
final class SwitchForm implements TopologyForm {
    @Override
    public String name() {
        return "switch";
    }

    @Override
    public List<String> keys() {
        return List.of("backbone");
    }

    @Override
    public Topology read(YamlNode network, int nodes, double cableBytesPerSecond) {
        YamlNode backbone = network.get("backbone").allow("bandwidth", "latency", "sharing");
        return new SingleSwitch(
                TopologyForm.counted(nodes), backbone.isEmpty() ? null : Values.link(backbone, "shared", "fatpipe"));
    }

    @Override
    public @Nullable Map<String, Object> write(Topology topology) {
        if (!(topology instanceof SingleSwitch single)) {
            return null;
        }
        LinkType backbone = single.backbone();
        return Values.fields("backbone", backbone == null ? null : Values.link(backbone));
    }
}
