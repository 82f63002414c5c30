# Two peers on the npm package rollback-netcode. Run `npm ci` in this folder first.
name: rollback-netcode
duration: 20s
runs: 4
network:
  latency: 80ms
  jitter: 10ms
  loss: 0.5%
netcode:
  command: [node, main.mjs]
game: walker # Only for its stick and its starting places: the game that is played is in game.mjs.
players:
  - count: 2
expect:
  # Play keeps advancing.
  - frames.stalled.rate < 1%
  # The library sees no desync. The invariant ends_agree also compares the checksum of every confirmed frame.
  - desyncs.count == 0
