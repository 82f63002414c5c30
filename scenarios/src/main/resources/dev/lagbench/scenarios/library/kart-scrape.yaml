# Two karts scrape along each other, and each bounce between them is corrected.
#
# The karts run side by side at 15m/s, toed in, until the rival turns away after two seconds.
# Spawnite measured 11 to 15 corrections for the driver and 10 or 11 for the rival.
duration: 4s
network: { latency: 150ms, jitter: 20ms }
netcode: tick
game: { name: kart, shove: after_move }
players:
  - name: driver
    start: { x: 0, z: 0, heading: 0.02rad, speed: 15m/s }
    script:
      - { move: forward, amount: 50% }
    expect:
      - corrections.other_player.per_run >= 3
  - name: rival
    start: { x: 1.45m, z: 0, heading: -0.02rad, speed: 15m/s }
    script:
      - { move: forward, amount: 50% }
      - { move: circle, at: 2s }
    expect:
      - corrections.other_player.per_run >= 3
expect:
  - snaps == 0
