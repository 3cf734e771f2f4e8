version: 1
nodes: {count: 2, cores: 1, speed: 10Gflops}
network: {topology: switch, bandwidth: 1GB/s, latency: 1us}
