# The rewind that counts a slow player's shot also hits a target who had already reached cover.
#
# The target runs behind a wall. On their own screen they get there 50ms before they do on the server, and the shooter sees
# them 100ms + 100ms after that. Shots take 100ms to arrive. So those of the last 350ms hit behind cover: 7 at 20 a second.
duration: 4s
netcode: { model: replay, interpolation: 100ms, rewind: 400ms }
game:
  name: arena
  walls: [ { from: { x: 0, z: 9m }, to: { x: 20m, z: 9m } } ]
players:
  - name: shooter
    network: { latency: 200ms }
    script: [ { press: shoot, every: 50ms } ]
  - name: target
    start: { x: -10m, z: 10m, heading: 90deg }
    network: { latency: 100ms }
    script: [ { move: forward } ]
expect:
  - shots.denied == 0
  - shots.behind_cover.per_run > 6
  - shots.behind_cover.per_run < 8.5
