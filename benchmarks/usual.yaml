# A scenario of the usual size: 20 runs of a minute, with four players on a phone's link, each on the game's own script.
name: usual
network: { preset: 4g }
players:
  - name: crowd
    count: 4
