"""The twin of Fleet.java."""

from lagbench import NOBODY, CommandField, Game, Ray, serve_game


def create(settings, declare):
    pace = declare.kept("pace", initial=1)
    changes = declare.kept("changes")
    timing = declare.kept("timing")
    escort = declare.kept("escort")
    haste = declare.kept("haste", streamed=True)
    beat = declare.input("beat", "timed")
    declare.entity("scout", "drone", x=10)
    declare.entity("hauler", "drone", x=20)
    declare.most_controlled(2)
    declare.event("haste", lambda me, ticks: me.set(haste, ticks), 30)

    def cast(me, step):
        given = step.arguments
        across = given["slot"] * (-1 if given["side"] == "left" else 1)
        me.move(across + given["aim"][0], len(given["allies"]), given["aim"][2])
        me.add(timing, step.pressed_at % 1)

    def take(me, step):
        if step.authoritative:
            step.control(step.arguments["drone"], step.player)

    def command(name, apply, fill=None, **fields):
        declare.command(name, lambda me, step: True, apply, fields=fields, fill=fill)

    command(
        "cast",
        cast,
        lambda me, step: {"aim": [0, 0, 0.5]},
        slot=CommandField("integer", 1, 3),
        side=CommandField("choice", options=["left", "right"]),
        aim=CommandField("vector", filled=True),
        allies=CommandField("entities", max=2),
    )
    command(
        "fumble",
        lambda me, step: me.move(100, 0, 0),
        lambda me, step: {"guess": 4},
        guess=CommandField("integer", 1, 3, filled=True),
    )
    declare.command(
        "zap",
        lambda me, step: True,
        lambda me, step: me.add(changes, step.target + 1),
        ray=Ray(0.05, 40),
    )
    command("take", take, drone=CommandField("entity"))
    command("boost", lambda me, step: me.add(pace, 1), drone=CommandField("through"))

    def step(me, controls, step):
        speed = me.get(pace) * (2 if me.is_set(haste) else 1)
        me.move(0, 0, controls.stick_z * speed * step.seconds)
        if step.entity == step.player:
            me.set(escort, max([0, *(one.z() for one in step.controlled.values())]))
            for down, fraction in controls.changes(beat):
                me.add(changes, 1)
                me.add(timing, fraction if down and controls.held(beat) else 0)

    def world(world):
        for number, one in enumerate(world.players):
            if number < world.player_count:
                if one:
                    one.count_down(haste)
            elif world.controller(number) != NOBODY and one.z() > 12:
                world.control(number, NOBODY)

    return Game(step, world)


serve_game("Fleet", create)
