duration: 20s
netcode: { model: replay, history: 200ms, redundancy: 2 }
network: { latency: 200ms, loss: 5% }
