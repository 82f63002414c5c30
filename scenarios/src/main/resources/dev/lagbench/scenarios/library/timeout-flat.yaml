# A flat 2s timeout on a slow link takes back dashes that the server ran. Compare timeout-adaptive.
#
# Each trip takes 900ms, give or take 300ms, so the round trip is triangular from 1.2s to 2.4s and
# passes 2s with a chance of 0.4^2 / (2 x 0.6^2) = 22%. Nothing is lost: every such rollback is false.
network:
  latency: 1800ms
  jitter: 300ms
  ordered: false
netcode:
  model: intent
  timeout: 2s
  flush: immediate
game: arena
players:
  - name: far
    count: 4
    script:
      - { press: dash, every: 5s }
expect:
  - timeouts.ack_late.rate > 16%
  - timeouts.rate < 29%
  - rollbacks.false.rate > 16%
