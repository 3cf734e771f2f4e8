package org.smpireplay.platform.assembly;

import java.util.function.IntFunction;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.Route;
import org.smpireplay.platform.description.HostNames;
import org.smpireplay.platform.description.Member.Cluster;
import org.smpireplay.platform.topology.Cables;
import org.smpireplay.platform.topology.LinkType;
import org.smpireplay.platform.topology.Router;
import org.smpireplay.platform.topology.Wiring;

/** A cluster: its topology's router, its nodes' loopbacks and its gateway. */
final class ClusterArea extends Area {
    private final Wiring wiring;
    private final Router router;
    private final Cables loopbacks;
    private final int firstHost;
    private final int gateway;

    ClusterArea(Site site, Cluster cluster, Points points, LinkTable links) {
        super(site);
        int nodes = cluster.nodes().names().count();
        if (nodes > cluster.topology().positions()) {
            throw new PlatformException(
                    cluster.origin(),
                    "the network has room for " + cluster.topology().positions() + " nodes, not " + nodes);
        }
        firstHost = points.addHosts(cluster.nodes(), this, 0, cluster.origin());
        gateway = points.addRouter(cluster.gatewayName(), this, nodes, cluster.origin());
        wiring = new ClusterWiring(cluster, links);
        router = cluster.topology().wire(wiring);
        LinkType loopback = cluster.loopback();
        loopbacks = loopback == null
                ? Cables.ABSENT
                : wiring.add(nodes, loopback, node -> "loopback_" + wiring.nodeLabel(node));
    }

    @Override
    void route(int source, int destination, Navigator navigator, Route route) {
        if (source == gateway) {
            if (destination != gateway) {
                router.fromGateway(destination - firstHost, route);
            }
        } else if (destination == gateway) {
            router.toGateway(source - firstHost, route);
        } else if (source == destination && loopbacks.isPresent()) {
            loopbacks.addUp(source - firstHost, route);
        } else {
            router.route(source - firstHost, destination - firstHost, route);
        }
    }

    @Override
    int gateway() {
        return gateway;
    }

    @Override
    String cableName(int member) {
        return name() + "_link_" + wiring.nodeLabel(member);
    }

    private record ClusterWiring(Cluster cluster, LinkTable links) implements Wiring {
        @Override
        public LinkType cable() {
            return cluster.cable();
        }

        @Override
        public String nodeLabel(int position) {
            HostNames names = cluster.nodes().names();
            return position < names.count() ? Integer.toString(names.number(position)) : "vacant" + position;
        }

        @Override
        public Cables add(long count, LinkType type, IntFunction<String> name) {
            return links.add(count, type, cluster.name() + "_", name, cluster.origin());
        }

        @Override
        public Cables addLimiters(long count, IntFunction<String> owner) {
            if (cluster.limiterBytesPerSecond() == 0) {
                return Cables.ABSENT;
            }
            LinkType limiter = new LinkType(cluster.limiterBytesPerSecond(), 0, LinkType.Sharing.SHARED);
            return add(count, limiter, index -> "limiter_" + owner.apply(index));
        }
    }
}
