# The server launches a kart at 25m/s. Its client finds out a round trip and a lead later, and slides across.
#
# Spawnite measured one correction of about 5.8m; the bounds are 25% either side.
duration: 5s
network: { latency: 150ms, jitter: 20ms }
netcode: tick
game: kart
players:
  - name: driver
    script: []
timeline:
  - { every: 5s, event: launch }
expect:
  - corrections.per_run == 1
  - corrections.server_event.per_run == 1
  - correction_size.mean > 4.35m
  - correction_size.mean < 7.25m
  - snaps == 0
