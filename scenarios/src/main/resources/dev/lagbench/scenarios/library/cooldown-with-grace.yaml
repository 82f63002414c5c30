# A little grace on the server ends the unfair refusals of cooldown-under-jitter.
#
# Two trips differ by at most 2 x 20ms, and waiting for a tick adds at most 17ms. A grace of 60ms covers both.
network:
  latency: 150ms
  jitter: 20ms
  transport: tcp   # Roblox's remotes are reliable and ordered
netcode: intent
game:
  name: arena
  abilities:
    blink: { cooldown: 2s, grace: 60ms }
players:
  - name: punctual
    count: 2
    script:
      - { press: blink, when: ready }
expect:
  - rollbacks.unfair == 0
  - commands.accepted.per_minute > 29
