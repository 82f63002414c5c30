name: resend until confirmed
runs: 10
network: { latency: 100ms, loss: 10% }
netcode:
  source: Resend.java
  window: 90
game: arena
timeline:
  - { every: 10s, event: knockback }
expect:
  - corrections.input_lost == 0
  - corrections.server_event > 0
  - repeats > 0
  - unconfirmed.p50 < 15 ticks
