duration: 20s
netcode: tick
network: { preset: 4g }
players: [ { name: near }, { name: far, network: { latency: 200ms } } ]
