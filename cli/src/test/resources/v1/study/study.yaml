version: 1
traces: [work.trace]
platforms: [ethernet, torus]
placements: [block, cyclic]
ranksPerNode: 1
settings: {scale.cpu: 2}
vary:
  network.bandwidth: [10Gbps, 100Gbps]
  network.latency: {from: 2us, to: 50us, points: 3, spacing: log}
  scale.bandwidth: 1..8:4:log
headroom: 5%
