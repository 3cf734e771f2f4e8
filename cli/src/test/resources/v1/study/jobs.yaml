version: 1
platforms: ethernet
jobs:
  - {trace: work.trace, hosts: "node[0-1,4]"}
  - {name: late, trace: work.trace, hosts: [node2, node3], start: 10ms}
settings: {compute.noise: 0.1}
repeats: 3
