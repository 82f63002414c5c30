# Between peers, each frame of input delay takes a frame off every rewind.
#
# One way takes 45ms to 55ms here, so an input reaches the other peer 3 or 4 frames after it was read. With 2 frames
# of delay, a rewind is 1 or 2 frames deep, and the player's own input waits 33ms.
network:
  latency: 100ms
  jitter: 5ms
netcode:
  model: peer
  input_delay: 2 frames
expect:
  - replay_depth.p90 <= 2 frames
  - frames.stalled.rate < 1%
