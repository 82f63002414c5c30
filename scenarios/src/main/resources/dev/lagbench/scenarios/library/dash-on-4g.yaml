# How often an honest player's dash is rolled back on a phone, and why.
#
# Roblox's remotes are reliable and ordered, so this runs over tcp. Everyday loss then only slows a verdict.
# What rolls a dash back is the signal dropping for 2.5s, once a minute here. TCP tries again after about
# 0.3s, 0.55s, 1.1s, 2.2s and 4.4s, so the link is silent for 4.4s, and a dash that is pressed in the first
# 2.4s outlasts its 2s timeout: 2.4s / 60s = 4%. Its request still arrives and the server runs it, so the
# rollback is false. The next dash may then reach the server too soon after it, and be refused: an unfair
# rollback. Try --set netcode.timeout=5s, or --set network.transport=udp.
network:
  preset: 4g
  transport: tcp
  outage: 2.5s every 60s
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
  - timeouts.rate > 2%
  - timeouts.rate < 7%
  - rollbacks.false.rate > 2%
  - confirm_time.p50 < 150ms
