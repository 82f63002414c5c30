# Sending each input three times turns 20% packet loss into under 1% input loss.
#
# An input is lost only when all three packets that carry it are: 0.2^3 = 0.8%. Each lost input is a step
# that the server never takes, and so a correction. Try --set netcode.redundancy=1.
network:
  preset: transatlantic
  loss: 20%
netcode:
  model: replay
  redundancy: 3
game: walker
players:
  - name: lossy
    script:
      - { move: wander }
expect:
  - packets.up.lost.rate > 19%
  - inputs.lost.rate > 0.6%
  - inputs.lost.rate < 1%
  - corrections.input_lost > 0
