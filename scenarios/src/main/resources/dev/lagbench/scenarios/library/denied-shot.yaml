# A shot that looked good is denied when the server will not go back as far as the shooter's screen was.
#
# A screen is behind the server by the round trip and the interpolation, and up to two ticks. For the far shooter that is
# 350ms, and in the 100ms that are left over the target runs 0.5m, which is more than a body's radius of 0.4m.
# Try --set netcode.rewind=400ms.
duration: 10s
netcode: { model: replay, interpolation: 100ms, rewind: 250ms }
players:
  - name: target
    start: { x: -25m, z: 0, heading: 90deg }
    network: { latency: 20ms }
    script: [ { move: forward } ]
  - name: near
    start: { x: 0, z: 80m }
    network: { latency: 100ms }
    script: [ { press: shoot, at: 1s, every: 500ms } ]
    expect:
      - shots.denied == 0
      - shots.hit.rate == 100%
  - name: far
    start: { x: 0, z: -80m }
    network: { latency: 250ms }
    script: [ { press: shoot, at: 1s, every: 500ms } ]
    expect:
      - shots.denied.past_limit.rate == 100%
