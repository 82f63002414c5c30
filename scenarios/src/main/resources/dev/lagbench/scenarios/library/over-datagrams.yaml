# Over datagrams, a lost snapshot costs one gap between snapshots. Compare over-websocket.
#
# The newest snapshot is 50ms old as it arrives and 83ms old when the next does. One loss stretches that
# to 117ms. Only two in a row go further, which is 0.02^2 = 0.04% of the time.
network:
  latency: 100ms
  loss: 2%
  transport: udp
netcode:
  model: replay
  snapshot_rate: 30Hz
game: walker
players:
  - name: walkers
    count: 2
    script:
      - { move: wander }
expect:
  - snapshot_age.p50 < 84ms
  - snapshot_age.p99 < 118ms
