# A game on Colyseus. Run `npm ci` in this folder first.
name: colyseus
duration: 60s
runs: 2
network: { latency: 100ms }
players: [ { count: 4 } ]
programs:
  server: { command: [node, server.mjs, $PORT] }
  client: { command: [node, bot.mjs, "http://$HOST:$PORT"], ready: ^Step shown }
  watch:
    steps: { match: ^Step shown, better: higher }
    step_time: { match: "^Step shown after ([0-9.]+) ms", unit: ms }
expect:
  # A step every 33ms makes 1,818 a minute.
  - steps.per_minute > 1815
  - steps.per_minute < 1821
  # A step takes the round trip, and waits for the next patch, which is 0 to 50ms away.
  - step_time.min > 99ms
  - step_time.max < 151ms
  - step_time.mean > 124ms
  - step_time.mean < 126ms
