# A grant from the server is one correction if it changes something, and none if it does not.
#
# Of the three refills, the first and the last return a charge. The second finds nothing missing.
duration: 8s
network: { latency: 150ms, jitter: 20ms }
netcode: tick
game: arena
players:
  - name: dasher
    script:
      - { press: dash, at: 1s }
      - { press: dash, at: 5s }
timeline:
  - { at: 2s, event: refill }
  - { at: 4s, event: refill }
  - { at: 6s, event: refill }
expect:
  - corrections.per_run == 2
  - corrections.server_event.per_run == 2
  - corrections.field.dash_charges.per_run == 2
