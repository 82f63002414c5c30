# What does it cost a player when a vehicle changes hands? One correction for each change, as Spawnite promises.
#
# The first walker gets into the kart, drives off and gets out, and the kart coasts on. The second takes it as it comes by.
# The first then presses exit again, on a kart that is no longer theirs.
duration: 8s
network: { latency: 150ms, jitter: 20ms }
netcode: tick
game:
  name: kart
  parked: { red: { x: 0, z: 0 } }
players:
  - name: first
    body: walker
    start: { x: -2m, z: 0 }
    script:
      - { press: enter, with: { kart: red }, at: 0.5s }
      - { move: forward, amount: 50%, at: 1s, for: 0.5s }
      - { press: exit, at: 2s }
      - { press: exit, with: { kart: red }, at: 7s }
    expect:
      - corrections.per_run == 2
      - corrections.control_changed.per_run == 2
      - commands.refused.not_controlled.per_run == 1
  - name: second
    body: walker
    start: { x: 2m, z: 7m }
    script:
      - { press: enter, at: 5s }
      - { move: circle, at: 6s }
    expect:
      - corrections.per_run == 1
      - corrections.control_changed.per_run == 1
