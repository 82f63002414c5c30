# Debian's OpenArena, unmodified. Play it with ./run, which first builds a renderer that draws nothing.
name: openarena
duration: 60s
runs: 10
network: { preset: 4g }
programs:
  server: { command: [./start, server, +set, net_port, $PORT, +map, oa_dm1] }
  client:
    command: [./start, client, +set, net_port, "0", +set, name, player$PLAYER, +connect, "$HOST:$PORT"]
    ready: ^Playing
  watch:
    # The game reports one miss on several frames in a row.
    corrections: { match: Prediction miss, fold: 200ms }
