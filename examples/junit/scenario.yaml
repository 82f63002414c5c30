name: dash on a phone
network: { latency: 150ms, jitter: 20ms, loss: 2% }
netcode: { model: intent, timeout: adaptive }
players:
  - script:
      - { move: wander }
      - { press: dash, every: 3s..5s }
expect:
  - timeouts.rate < 10%
