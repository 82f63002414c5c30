# With 100ms of interpolation, others freeze only when two snapshots in a row are lost.
#
# At 20 snapshots a second, the delay holds two. With 20% loss, both are missing in 0.2 x 0.2 = 4% of frames.
# Try --set netcode.interpolation=150ms: that starves 0.8% of frames, and draws everyone 50ms older.
network: { latency: 100ms, down: { loss: 20% } }
netcode: { model: replay, interpolation: 100ms }
game: walker
players: [ { count: 2 } ]
expect:
  - remote.starved.rate > 3.6%
  - remote.starved.rate < 4.4%
  - remote_age.mean < 160ms
