# Which stalls make an anti-cheat pull an honest player back? One of 900ms always does, and one of 200ms never.
#
# The monitor allows 8m/s for 500ms, which is 4m, and a player walks 2.5m in that time. If it looks during a stall, its
# next look finds that time's walking too, which is too much once the stall had lasted 300ms. A stall of 900ms always has
# a look that late in it. Try: bench tune movement-monitor netcode.movement_monitor.speed
duration: 60s
network: { latency: 100ms, transport: tcp }
netcode:
  model: intent
  movement_monitor: { speed: 8m/s, every: 500ms }
game: walker
players:
  - name: short_stalls
    script: [ { move: forward } ]
    expect:
      - corrections == 0
  - name: long_stalls
    script: [ { move: forward } ]
    expect:
      - corrections.movement_monitor.per_run == 6
timeline:
  - { player: short_stalls, at: 5s, every: 10.1s, for: 200ms, event: stall }
  - { player: long_stalls, at: 5s, every: 10.1s, for: 900ms, event: stall }
