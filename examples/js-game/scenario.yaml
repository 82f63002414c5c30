name: miner in JavaScript
duration: 60s
runs: 10
network:
  latency: 120ms
  jitter: 15ms
  loss: 2%
netcode: replay
game:
  command: [node, game.mjs]
  speed: 5
players:
  - count: 2
    script:
      - { move: wander }
      - { hold: sprint, for: 1s, every: 4s }
      - { press: dig, every: 1s..3s }
expect:
  - rollbacks.rate < 20%
  - corrections.per_minute < 60
  - confirm_time.p95 < 400ms
