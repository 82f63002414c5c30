duration: 12s
runs: 1
network: { latency: 100ms, jitter: 20ms, loss: 5% }
game:
  rest: 1.3s
  wind: true
  pace: fast
  walls:
    - { from: { x: -3m, z: 2m }, to: { x: 9m, z: 3m } }
    - { from: { x: -3m, z: -2m }, to: { x: 9m, z: -1m } }
players:
  - script:
      - { move: wander }
      - { press: shove, every: 0.5s..1s }
      - { press: hop, every: 2s }
      - { hold: lean, amount: 50%, for: 1s, every: 3s }
  - body: heavy
timeline:
  - { every: 3s, event: stun, for: 1s }
  - { at: 9s, for: 1s, event: disconnect, player: 2 }
