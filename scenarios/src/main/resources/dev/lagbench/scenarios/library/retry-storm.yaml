# Retrying after a timeout multiplies the requests to a rate limit, and gets no more through.
#
# The player fires twice a second and the server takes one a second, answering the rest with silence.
# Without retries, about half would time out. With five, at least half of the presses use all six
# attempts: 7 requests a second or more, of which 6 time out. Try --set netcode.retry=off.
network:
  preset: transatlantic
  transport: tcp   # Roblox's remotes are reliable and ordered
netcode:
  model: intent
  timeout: 250ms
  rate_limit: 1/s
  burst: 1
  retry: 5
game:
  name: arena
  abilities:
    fire: {}
players:
  - name: impatient
    script:
      - { press: fire, every: 500ms }
expect:
  - commands.per_minute > 400
  - commands.accepted.per_minute < 65
  - timeouts.rate_limited.rate > 80%
