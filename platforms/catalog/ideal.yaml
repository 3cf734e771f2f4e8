# Not a machine but a bound: what remains is computing, and waiting for ranks that compute.
# The speed is that of the other presets. A petabyte crosses this network in a millisecond.
version: 1
description: A network that takes no time, with one rank on each node
nodes: {count: auto, cores: 1, speed: 10Gflops}
intra-node: {latency: 0s, bandwidth: 1EB/s}
network: {topology: switch, bandwidth: 1EB/s, latency: 0s}
