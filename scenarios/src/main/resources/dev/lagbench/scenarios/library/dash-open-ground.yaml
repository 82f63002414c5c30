# Both ends run a dash on the same tick, so it corrects nothing.
#
# Try --stall 500/10: a dash that is pressed into a stall reaches the server after its tick.
duration: 60s
network: { latency: 150ms, jitter: 20ms }
netcode: tick
game: arena
players:
  - name: dasher
    script:
      - { move: forward }
      - { press: dash, every: 3s..5s }
expect:
  - corrections == 0
  - commands.accepted.rate == 100%
