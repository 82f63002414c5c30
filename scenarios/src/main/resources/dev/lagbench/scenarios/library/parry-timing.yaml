# How often does lag turn a well-timed parry into a miss? Never, if the server judges the moment of the press.
#
# A window of 12 ticks opens every 30, so 40% of random presses are in time. A stall takes 15 ticks in every 123, and
# commands come about 3 ticks early, so the server runs some of them 1 to 12 ticks late. That is 78/123 = 0.63 ticks on
# average. Judged by the tick on which it runs, a press is carried out of its window 0.63/30 = 2.1% of the time.
network: { latency: 150ms, stall: 250ms every 2.05s }
netcode: tick
game:
  name: arena
  abilities:
    parry: { timing: { every: 500ms, window: 200ms, judged_by: press } }
    naive_parry: { timing: { every: 500ms, window: 200ms, judged_by: tick } }
players:
  - name: by_press
    script:
      - { press: parry, every: 100ms..500ms }
    expect:
      - rollbacks.unfair == 0
  - name: by_tick
    script:
      - { press: naive_parry, every: 100ms..500ms }
    expect:
      - rollbacks.unfair.rate > 1.5%
      - rollbacks.unfair.rate < 2.7%
expect:
  - commands.accepted.rate > 37%
  - commands.accepted.rate < 43%
