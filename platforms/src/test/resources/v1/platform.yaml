version: 1
name: site
description: Every part of version 1 of the format
nodes: {cores: 4, speed: 10Gflops}
intra-node: {latency: 200ns, bandwidth: 10GB/s, capacity: 40GB/s, eager-limit: 4KiB}
network:
  bandwidth: 100Gbps
  link-latency: 100ns
  costs:
    - {from: 0, latency: 1us, bandwidth: 2GB/s}
    - {from: 8KiB, latency: 3us, bandwidth: 10GB/s}
  eager-limit: 8KiB
  detached-limit: 16KiB
  send-overhead: 150ns
  isend-overhead: 100ns
  receive-overhead:
    - {from: 0, time: 200ns, per-byte: 0.1ns}
    - {from: 8KiB, time: 0s}
clusters:
  - name: east
    nodes: {prefix: e, suffix: .site, numbers: 008-011}
    network: {topology: fat-tree, levels: [{children: 2}, {children: 2, parents: 2, cables: 1}]}
  - name: west
    nodes: {count: 2, cores: 8}
    network: {backbone: {bandwidth: 50Gbps, latency: 1us}, sharing: shared, limiter: 150Gbps}
  - name: south
    nodes: {count: 4}
    network: {topology: dragonfly, switches: 2, nodes-per-switch: 1, global-ports: 1}
  - name: north
    network: {topology: torus, dimensions: [2, 2]}
hosts:
  - {name: login, speed: 5Gflops, settings: {mpi.send-overhead: "0:1e-6:0"}}
routers: [core]
links:
  - {name: campus, bandwidth: 400Gbps, latency: 5us}
  - {name: wan, bandwidth: 10Gbps, latency: 12ms, sharing: shared}
routes:
  - {from: east, to: core, links: [campus]}
  - {from: core, to: west, links: [wan]}
  - {from: login, to: core, links: [{link: campus, direction: down}]}
  - {from: south, to: core, links: [wan]}
  - {from: north, to: core, from-gateway: north-1, links: [wan]}
slow-nodes:
  - {node: "west-*", speed: 50%}
degraded-links:
  - {node: e009.site, bandwidth: 25Gbps}
  - {link: campus, latency: 200%}
placement: cyclic
settings:
  collectives.selector: mpich
  mpi: {poll-cost: 1us}
