# A flat 2s timeout on a slow link takes back dashes that the server ran. Compare timeout-adaptive.
#
# Each trip takes 850ms, give or take 300ms, but a message waits for the slowest of those just before it.
# At about 30 packets a second that adds some 150ms each way, so the round trip centres on 2s and about
# half of the dashes time out. Nothing is lost: every such rollback is false.
network:
  latency: 1700ms
  jitter: 300ms
  transport: tcp   # Roblox's remotes are reliable and ordered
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
  - timeouts.ack_late.rate > 30%
  - timeouts.rate < 70%
  - rollbacks.false.rate > 30%
