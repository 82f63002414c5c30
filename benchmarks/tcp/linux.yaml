# The traffic that linux.py sends: 19 bytes up at 60Hz, and 25 bytes down at 20Hz.
runs: 100
network: { transport: tcp, ordered: false }
netcode: { model: replay, tick_rate: 60Hz, snapshot_rate: 20Hz, redundancy: 3 }
game: walker
