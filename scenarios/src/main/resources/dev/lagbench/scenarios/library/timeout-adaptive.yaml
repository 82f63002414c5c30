# On the slow link of timeout-flat, a timeout that follows the ping takes nothing back.
#
# It waits 3 x 2s + 0.5s = 6.5s, and no round trip here passes 2 x 1.15s = 2.3s. The cost shows once a
# verdict fails to come: try --set "network.outage=10s every 60s", and read rollback_delay.
network:
  latency: 1700ms
  jitter: 300ms
  transport: tcp   # Roblox's remotes are reliable and ordered
netcode:
  model: intent
  timeout: adaptive
  flush: immediate
game: arena
players:
  - name: far
    count: 4
    script:
      - { press: dash, every: 5s }
expect:
  - timeouts == 0
  - rollbacks == 0
  - confirm_time.p99 < 2.31s
