# Only the server shoves, so a parked kart that is hit at 12m/s is corrected once, and its rival not at all.
#
# Drag takes 0.6m/s off for each metre, so the rival coasts from 15m/s to 12m/s over the 5m between the bumpers.
# Spawnite measured a correction of 1.4m; the bounds are 25% either side.
duration: 5s
network: { latency: 150ms, jitter: 20ms }
netcode: tick
game: { name: kart, shove: after_move }
players:
  - name: victim
    start: { x: 0, z: 0 }
    script: []
    expect:
      - corrections.per_run == 1
      - corrections.other_player.per_run == 1
      - correction_size.mean > 1.05m
      - correction_size.mean < 1.75m
  - name: rival
    start: { x: 0, z: -7.2m, speed: 15m/s }
    script: []
    expect:
      - corrections == 0
expect:
  - snaps == 0
