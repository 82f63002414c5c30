# An input history shorter than the round trip freezes the player on a link that loses nothing.
#
# The history holds 200ms of inputs, and each stays until it is acknowledged: 400ms, and up to 70ms more
# for a tick and a snapshot. So no input can be made on 1 - 200/400 = 50% to 1 - 200/470 = 57% of ticks.
# Try --set netcode.history=1s.
network:
  latency: 400ms
netcode:
  model: replay
  history: 200ms
game: walker
players:
  - name: far
    script:
      - { move: forward }
expect:
  - inputs.history_full.rate > 48%
  - inputs.history_full.rate < 60%
  - inputs.lost == 0
