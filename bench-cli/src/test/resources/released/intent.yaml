netcode: intent
network: { latency: 100ms, loss: 2% }
expect: [ "timeouts.rate < 10%" ]
