# Far harsher than a phone, and with no expectations: only a broken invariant or a crash is a find.
duration: 20s
runs: 1
network: { latency: 100ms, jitter: 10ms }
players: [ { count: 2 } ]
hunt:
  stall: 0..3s
  outage: 0..5s
  burst: 0..200ms
  loss: 0..60%
  latency: 0..2s
  jitter: 0..200ms
  reorder: 0..50%
  duplicate: 0..50%
  freeze: 0..3s
  disconnect: 0..5s
  every: 1s..10s
  faults: 8
