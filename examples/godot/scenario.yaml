# A Godot 3 game on ENet. It needs the engine's headless build, which Debian calls godot3-server.
name: godot
duration: 10s
runs: 2
network:
  latency: 100ms
  up: { loss: 20% }
players: [ { count: 2 } ]
programs:
  server: { command: [godot3-server, --script, server.gd, --port=$PORT] }
  client: { command: [godot3-server, --script, bot.gd, --host=$HOST, --port=$PORT, --copies=$COPIES] }
  settings:
    copies: 2 # How many packets carry each input. More of them lose fewer inputs, and cost bytes.
  watch:
    inputs: { match: "^Checked input", better: higher }
    corrections: { match: "^Prediction miss", of: inputs }
    miss_size: { match: "^Prediction miss: ([0-9.]+)", unit: cm }
expect:
  # The bots make 30 inputs a second, which is 1,800 a minute.
  - inputs.per_minute > 1600
  # A miss takes two lost packets and then one that arrives: 20% × 20% × 80% is 3.2%. With one copy it is 16%.
  - corrections.rate > 1%
  - corrections.rate < 8%
  # Four misses in five are of one input, which is a step of 10cm.
  - miss_size.p50 < 11cm
