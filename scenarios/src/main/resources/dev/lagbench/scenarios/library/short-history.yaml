# An input history shorter than the round trip freezes the player on a link that loses nothing.
#
# The history holds 200ms of inputs, and each stays until it is acknowledged: 600ms, and up to 90ms more
# for jitter, a tick and a snapshot. So no input can be made on 1 - 200/600 = 67% to 1 - 200/690 = 71% of ticks.
# Try --set netcode.history=1s.
network:
  preset: geo-satellite
  loss: off
netcode:
  model: replay
  history: 200ms
game: walker
players:
  - name: far
    script:
      - { move: forward }
expect:
  - inputs.history_full.rate > 64%
  - inputs.history_full.rate < 73%
  - inputs.lost == 0
