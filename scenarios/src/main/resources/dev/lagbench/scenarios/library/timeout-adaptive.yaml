# On the slow link of timeout-flat, a timeout that follows the ping takes nothing back.
#
# It waits 3 x 1.8s + 0.5s = 5.9s, and no round trip here passes 2.4s. The cost shows once packets are
# lost: try --loss 2%, and read rollback_delay.
network:
  latency: 1800ms
  jitter: 300ms
  ordered: false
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
  - confirm_time.p99 < 2.4s
