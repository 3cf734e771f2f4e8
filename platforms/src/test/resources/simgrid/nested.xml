<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <config>
    <prop id="network/loopback-bw" value="2e9"/>
    <prop id="smpi/os" value="0:1e-6:0"/>
  </config>
  <zone id="world" routing="Floyd">
    <zone id="campus" routing="Full">
      <cluster id="flat" prefix="f" suffix="" radical="1-2,7" speed="1Gf" bw="1GBps" lat="1us" router_id="fr"/>
      <cluster id="ring" prefix="t" suffix="" radical="0-3" speed="2Gf" bw="2GBps" lat="2us"
               topology="TORUS" topo_parameters="4" loopback_bw="5GBps" loopback_lat="1ns"/>
      <link id="campus" bandwidth="500MBps" latency="10us" sharing_policy="SPLITDUPLEX"/>
      <zoneRoute src="flat" dst="ring" gw_src="fr" gw_dst="t0"><link_ctn id="campus" direction="DOWN"/></zoneRoute>
    </zone>
    <cluster id="hub" prefix="h" suffix="" radical="0-1" speed="1Gf" bw="3GBps" lat="3us" router_id="hr"/>
    <zone id="rack" routing="Cluster">
      <host id="solo" speed="1Gf,3Gf" pstate="1" core="4"><prop id="smpi/or" value="0:2e-6:0"/></host>
      <router id="rr"/>
      <link id="solo" bandwidth="1GBps" latency="4us" sharing_policy="SPLITDUPLEX"/>
      <host_link id="solo" up="solo_UP" down="solo_DOWN"/>
      <cabinet id="cab" prefix="k" suffix="" radical="0-1" speed="1Gf" bw="800MBps" lat="5us"/>
      <backbone id="spine" bandwidth="900MBps" latency="6us"/>
    </zone>
    <zone id="peers" routing="Vivaldi">
      <peer id="p0" speed="1Gf" bw_in="20MBps" bw_out="10MBps" coordinates="0 0 1"/>
      <peer id="p1" speed="1Gf" bw_in="40MBps" bw_out="30MBps" coordinates="3 -4 -2"/>
    </zone>
    <zone id="lab" routing="Dijkstra">
      <host id="d0" speed="1Gf"/>
      <router id="dr"/>
      <host id="d1" speed="1Gf"/>
      <link id="l0" bandwidth="100MBps" latency="7us"/>
      <link id="l1" bandwidth="200MBps" latency="8us" sharing_policy="FATPIPE"/>
      <route src="d0" dst="dr"><link_ctn id="l0"/></route>
      <route src="dr" dst="d1"><link_ctn id="l1"/></route>
    </zone>
    <link id="a" bandwidth="100MBps" latency="1ms"/>
    <link id="b" bandwidth="110MBps" latency="2ms"/>
    <link id="c" bandwidth="120MBps" latency="3ms"/>
    <link id="d" bandwidth="130MBps" latency="4ms"/>
    <link id="short" bandwidth="140MBps" latency="5us"/>
    <zoneRoute src="campus" dst="hub" gw_src="fr" gw_dst="h0"><link_ctn id="a"/></zoneRoute>
    <zoneRoute src="hub" dst="rack" gw_src="hr" gw_dst="rr"><link_ctn id="b"/></zoneRoute>
    <zoneRoute src="hub" dst="peers" gw_src="hr" gw_dst="p0"><link_ctn id="c"/></zoneRoute>
    <zoneRoute src="hub" dst="lab" gw_src="hr" gw_dst="dr"><link_ctn id="d"/></zoneRoute>
    <bypassZoneRoute src="ring" dst="rack" gw_src="t1" gw_dst="rr"><link_ctn id="short"/></bypassZoneRoute>
  </zone>
</platform>
