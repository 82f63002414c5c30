duration: 20s
netcode: peer
network: { latency: 80ms, loss: 1% }
