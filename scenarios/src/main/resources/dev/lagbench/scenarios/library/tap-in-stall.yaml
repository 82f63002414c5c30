# A held input that is tapped inside a stall is lost. A command runs late instead, and always gets a result.
#
# By the time that the tap reaches the server, its ticks have passed and the newest input says released.
# Try --set netcode.late_ticks=2: the dash is then refused as late.
duration: 3s
network: { latency: 150ms, jitter: 20ms }
netcode: tick
game: arena
players:
  - name: tapper
    script:
      - { hold: block, at: 1s, for: 50ms }
    expect:
      - corrections.input_late.per_run == 1
      - corrections.field.block_cooldown.per_run == 1
  - name: dasher
    script:
      - { press: dash, at: 1s }
    expect:
      - commands.accepted.per_run == 1
      - commands.ran_late.per_run == 1
timeline:
  - { at: 1s, for: 300ms, event: stall }
expect:
  - inputs.lost == 0
