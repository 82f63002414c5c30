# A game on the npm package ws. Run `npm ci` in this folder first.
name: websocket
duration: 10s
runs: 2
network: { latency: 100ms, jitter: 10ms }
players: [ { count: 2 } ]
timeline:
  - { at: 4s, for: 800ms, event: stall }
programs:
  server: { command: [node, server.mjs, $PORT] }
  client: { command: [node, bot.mjs, "ws://$HOST:$PORT", $LEAD] }
  settings:
    lead: 300 # Milliseconds. More of it rides out longer stalls, but each tick then waits longer to be checked.
  watch:
    ticks: { match: "^Checked tick", better: higher }
    check_time: { match: "^Checked tick \\d+ after (\\d+) ms", unit: ms }
    corrections: { match: "^Prediction miss", of: ticks }
    miss_size: { match: "^Prediction miss: ([0-9.]+)", unit: cm }
    late_inputs: { match: "^Dropped a late input", from: server }
expect:
  # The bots play 20 ticks a second, which is 1,200 a minute.
  - ticks.per_minute > 1100
  # An input has the lead less the round trip to spare, which is 200ms. So the stall makes 600ms of inputs late: 6%.
  # TCP takes a moment to catch up, which adds a little.
  - corrections.rate > 4%
  - corrections.rate < 10%
  # Each late input costs one step of 10cm.
  - miss_size.max < 11cm
  # A tick is checked one lead after it was played.
  - check_time.p50 < 350ms
