version: 1
tolerance: 1%
strict: true
platform: site.yaml
settings: {scale.cpu: 2}
cases:
  - name: placed by rule
    trace: work.trace
    placement: cyclic
    ranksPerNode: 1
    budget: 2s
    expectedSeconds: 1.000001016
  - name: placed by file
    trace: work.trace
    hostfile: hosts
    layout: auto
    typeSize: 8
    tolerance: 5ms
    allowFaster: true
    expectedSeconds: 1.000001016
