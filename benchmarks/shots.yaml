# usual.yaml, with interpolation, aimed shots and lag compensation.
name: shots
network: { preset: 4g }
netcode: { model: tick, interpolation: adaptive, rewind: 250ms }
players:
  - name: crowd
    count: 4
    script:
      - { move: wander }
      - { press: shoot, every: 0.5s..1s }
