# A kart that circles alone, at half throttle and about 10m/s, is never corrected.
#
# Try --set game.drift=1%.
duration: 60s
network: { latency: 150ms, jitter: 20ms }
netcode: tick
game: kart
players:
  - name: driver
    script:
      - { move: circle }
expect:
  - corrections == 0
