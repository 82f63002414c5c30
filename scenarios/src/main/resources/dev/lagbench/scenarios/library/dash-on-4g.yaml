# How often an honest player's dash is rolled back on a phone, and why.
#
# A dash needs two packets to survive: the request and its ack. At 2% loss each way, 1 - 0.98^2 = 4% of
# dashes time out. In half of those only the ack was lost, so the client takes back a dash that the
# server ran: a false rollback. The stalls slow some verdicts, but are too short to time one out.
network:
  latency: 150ms
  jitter: 20ms
  loss: 2%
  stall: 500ms every 10s
netcode:
  model: intent
  timeout: adaptive
game: arena
players:
  - name: phone
    count: 4
    script:
      - { move: wander }
      - { press: dash, every: 3s..5s }
expect:
  - timeouts.rate > 1.5%
  - timeouts.rate < 7%
  - rollbacks.false.rate > 0.5%
  - rollbacks.false.rate < 4%
  - confirm_time.p50 < 250ms
