# Lagbench starts a server and one client for each player, and puts this network between them.
duration: 10s
runs: 2
network:
  latency: 100ms
  jitter: 10ms
  loss: 5%
players:
  - count: 2
programs:
  # The clock is virtual, so runs are fast and repeat. If the bench says that your game cannot use it, add `clock: real`.
  # Replace these two commands with your own. They start in this file's folder, with no shell.
  # The server must listen on $PORT, and the client must connect to $HOST and $PORT.
  server:
    command: [node, server.mjs, $PORT]
  client:
    command: [node, client.mjs, $HOST, $PORT, $COPIES]
  # Replace this with your game's own settings. Each is a variable in capitals, such as $COPIES above.
  # To try another value, add --set programs.settings.copies=1 to the command.
  settings:
    copies: 2
  # Replace these patterns with lines that your client prints. Each line that matches counts one.
  watch:
    snapshots: { match: "^Snapshot", better: higher }
    corrections: { match: "^Prediction miss", of: snapshots }
    # With a unit, the number in the parentheses is a sample.
    miss_size: { match: "^Prediction miss: ([0-9.]+)", unit: cm }
expect:
  # Keep a line that shows that the game was played. The client sends 2,400 packets a minute, and 90% are answered.
  - snapshots.per_minute > 1200
  # The server bumps each player by 25cm on one input in 20.
  - corrections.rate < 15%
  - miss_size.p50 < 30cm
