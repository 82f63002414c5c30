name: a shooter's netcode in JavaScript
runs: 2
duration: 10s
network: { latency: 100ms, loss: 2% }
netcode:
  command: [node, netcode.mjs]
  interpolation: 100ms
  rewind: 300ms
game: arena
players:
  - { name: shooter, script: [ { press: shoot, every: 500ms } ] }
  - { name: target, start: { x: -25m, z: 10m, heading: 90deg }, script: [ { move: forward } ] }
expect:
  - shots.denied.rate < 2%
  - remote.starved.rate < 1%
  - corrections == 0
