# Run this with `bench run FILE`. Every key is optional; `bench list` shows the models, games and metrics.
duration: 60s                # how long the players play
runs: 20                     # independent repeats; more give tighter intervals

network:                     # each player has a link of their own
  latency: 120ms             # the round trip
  jitter: 15ms               # each trip varies by up to this much, either way
  loss: 1%                   # in each direction
  # stall: 500ms every 10s

netcode:
  model: intent              # act at once, then wait for the server's verdict
  timeout: adaptive          # or a duration, such as 2s

game:
  name: arena
  # abilities:               # describe your own
  #   roll: { cooldown: 1s, push: { speed: 8m/s, for: 0.3s } }

players:
  - name: phone
    count: 4
    script:
      - { move: wander }
      - { press: dash, every: 3s..5s }

# timeline:
#   - { at: 20s, for: 5s, network: { loss: 30% } }

expect:                      # `bench run` exits 1 when a line fails
  - timeouts.rate < 5%       # 1% loss each way times out 2% of presses
  - confirm_time.p50 < 200ms
