# A game on socket.io. Run `npm ci` in this folder first.
name: socket-io
duration: 60s
runs: 2
network: { latency: 100ms }
players: [ { count: 3 } ]
programs:
  server: { command: [node, server.mjs, $PORT, $PLAYERS] }
  client: { command: [node, bot.mjs, "http://$HOST:$PORT"], ready: on websocket }
  watch:
    laps: { match: ^Lap, better: higher }
    lap_time: { match: "^Lap of ([0-9.]+) ms", unit: ms }
expect:
  # Each pass takes one round trip, so a lap of three players takes 300ms, and there are 200 a minute.
  - lap_time.min > 299ms
  - lap_time.max < 301ms
  - laps.per_minute > 198
  - laps.per_minute < 202
