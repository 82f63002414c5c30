# Over a WebSocket, which is TCP, a lost snapshot holds up the newer ones too. Compare over-datagrams.
#
# It is sent again once the next one's ack is back, 33ms + 100ms later, and by then the newest snapshot
# is 83ms + 133ms = 217ms old. So each loss shows a world older than 150ms for 67ms, or two gaps:
# 2 x 2% = 4% of the time. In return no input is ever lost.
network:
  latency: 100ms
  loss: 2%
  transport: tcp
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
  - snapshot_age.p99 > 150ms
  - inputs.lost == 0
