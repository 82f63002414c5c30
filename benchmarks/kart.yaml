# The link of w1.yaml, under the tick model, with kart and its own script.
name: kart
duration: 1h
runs: 1
network:
  delay: 75ms
  jitter: { sd: 10ms, shape: normal, memory: 0 }
  ordered: false
  loss: 2%
netcode: { model: tick, tick_rate: 60Hz, snapshot_rate: 20Hz }
game: kart
players:
  - name: crowd
    count: 16
