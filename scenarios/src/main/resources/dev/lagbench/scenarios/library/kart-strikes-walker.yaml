# A walker whom a kart throws clear at 21m/s is corrected by metres, and still slides across without a snap.
#
# The kart coasts from 20.5m/s to 17.5m/s over the 5m to the walker, and the shove is 1.2 times that.
# Spawnite measured one or two corrections, and a gap of 5 to 6m.
duration: 5s
network: { latency: 150ms, jitter: 20ms }
netcode: tick
game: { name: kart, shove: after_move }
players:
  - name: walker
    body: walker
    start: { x: 0, z: 0 }
    script: []
    expect:
      - corrections.per_run >= 1
      - corrections.per_run <= 2
      - correction_size.p50 > 5m
      - correction_size.p50 < 6m
  - name: driver
    start: { x: 0, z: -6.4m, speed: 20.5m/s }
    script: []
expect:
  - snaps == 0
