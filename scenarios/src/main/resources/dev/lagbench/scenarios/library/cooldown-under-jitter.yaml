# A press made the moment its cooldown ends is often refused under jitter. Compare cooldown-with-grace.
#
# When a request travels faster than the one before, the two reach the server less than 2s apart. That
# happens to up to half of the on-time presses. The press after a refusal is a round trip late and gets
# through, so up to a third of all presses are refused, with no packet lost and nobody cheating.
network:
  latency: 150ms
  jitter: 20ms
  transport: tcp   # Roblox's remotes are reliable and ordered
netcode: intent
game:
  name: arena
  abilities:
    blink: { cooldown: 2s }
players:
  - name: punctual
    count: 2
    script:
      - { press: blink, when: ready }
expect:
  - rollbacks.unfair.rate > 10%
  - rollbacks.unfair.rate < 40%
  - timeouts == 0
