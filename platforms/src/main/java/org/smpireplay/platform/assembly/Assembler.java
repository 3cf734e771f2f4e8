package org.smpireplay.platform.assembly;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.smpireplay.platform.Limits;
import org.smpireplay.platform.Machine;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.description.Connections;
import org.smpireplay.platform.description.Layout;
import org.smpireplay.platform.description.Member;
import org.smpireplay.platform.description.Member.Routing;

/** Builds the machine of a layout: first every host, router and link, then the routes that name them. */
public final class Assembler {
    private record Pending(ZoneArea area, Member.Zone zone) {}

    private final Points points = new Points();
    private final LinkTable links = new LinkTable();
    private final Map<String, Area> areas = new HashMap<>();
    private final List<Pending> zones = new ArrayList<>();
    private final int loopbackLink;

    private Assembler(Layout layout) {
        loopbackLink = links.add(1, layout.loopback(), "loopback", only -> "", Origin.NOWHERE)
                .firstLink();
    }

    /** Throws a {@link PlatformException} if the layout names something twice, or something that is not there. */
    public static Machine assemble(Layout layout) {
        return new Assembler(layout).machine(layout);
    }

    private Machine machine(Layout layout) {
        addArea(layout.root(), null, 0);
        if (points.hostCount() == 0) {
            throw new PlatformException(layout.root().origin(), "the platform has no hosts");
        }
        points.checkNamesDiffer();
        RouteResolver resolver = new RouteResolver(points, links, areas);
        for (Pending pending : zones) {
            resolver.connect(pending.area(), pending.zone());
        }
        return new AssembledMachine(points, links, loopbackLink, new Degradation(layout, points, links));
    }

    private Area addArea(Member member, @Nullable Area parent, int number) {
        if (parent != null && parent.depth() + 1 >= Limits.ZONE_DEPTH) {
            throw new PlatformException(member.origin(), "zones are nested more than " + Limits.ZONE_DEPTH + " deep");
        }
        boolean taken = points.find(member.name()) != Points.NONE;
        Area.Site site = new Area.Site(member.name(), member.origin(), parent, number);
        Area area = member instanceof Member.Cluster cluster
                ? new ClusterArea(site, cluster, points, links)
                : addZone(site, (Member.Zone) member);
        if (areas.put(member.name(), area) != null || taken) {
            throw Points.duplicate(member.name(), member.origin());
        }
        return area;
    }

    private Area addZone(Area.Site site, Member.Zone zone) {
        Routing routing = zone.routing();
        ZoneArea area = routing == Routing.CLUSTER || routing == Routing.VIVALDI
                ? new StarArea(site, routing == Routing.VIVALDI, links)
                : new GraphArea(site, routing, loopbackLink);
        int number = 0;
        for (Member member : zone.members()) {
            int count = addMember(member, area, number);
            area.addMembers(member, number, count);
            number += count;
        }
        for (Connections.Link link : zone.connections().links()) {
            links.declare(link);
        }
        zones.add(new Pending(area, zone));
        return area;
    }

    /** Returns how many members of the zone this one stands for. */
    private int addMember(Member member, ZoneArea area, int number) {
        if (member instanceof Member.Hosts hosts) {
            if (hosts.access() != null && !(area instanceof StarArea)) {
                throw new PlatformException(
                        hosts.origin(), "hosts with links of their own need a zone with Cluster or Vivaldi routing");
            }
            points.addHosts(hosts.nodes(), area, number, hosts.origin());
            return hosts.nodes().names().count();
        }
        if (member instanceof Member.Junction) {
            points.addRouter(member.name(), area, number, member.origin());
        } else {
            addArea(member, area, number);
        }
        return 1;
    }
}
