"""A miner who walks, sprints, and spends energy on digging for gold."""

from typing import Any, Literal

from lagbench import (
    Controls,
    Declarations,
    Game,
    Setting,
    State,
    Step,
    World,
    serve_game,
)

GRIP = 0.25
FULL = 100
DIG_COST = 30
RATION = 50
RATION_TICKS = 300

SPEED = Setting(4, max=100, help="Walking speed, in metres a second.")


def create(settings: dict[str, Any], declare: Declarations) -> Game:
    speed = settings["speed"]
    # Whatever lasts from one step to the next is a field, so that netcode can rewind
    # it. Position is built in.
    velocity = declare.motion("velocity", "vector")
    energy = declare.kept("energy", min=0, max=FULL, initial=FULL)
    gold = declare.kept("gold")
    sprint = declare.input("sprint", "button")

    def check_dig(me: State, step: Step) -> str | Literal[True]:
        return "tired" if me.get(energy) < DIG_COST else True

    def dig(me: State, step: Step) -> None:
        me.add(energy, -DIG_COST)
        # Both ends draw the same number for the same tick.
        me.add(gold, 5 if step.random() < 0.25 else 1)

    def add_energy(me: State, amount: float) -> None:
        me.set(energy, min(FULL, me.get(energy) + amount))

    declare.command("dig", check_dig, dig, refusals=["tired"])
    feed = declare.change("feed", add_energy)
    declare.script({"move": "wander"})

    # Predicted: it runs on the client, on the server, and again after each correction.
    def walk(me: State, controls: Controls, step: Step) -> None:
        top = speed * 2 if controls.held(sprint) else speed
        x = me.x(velocity) + (controls.stick_x * top - me.x(velocity)) * GRIP
        z = me.z(velocity) + (controls.stick_z * top - me.z(velocity)) * GRIP
        me.set_vector(velocity, x, 0, z)
        me.move(x * step.seconds, 0, z * step.seconds)

    # On the server alone, so each ration comes to a client as a correction.
    def hand_out(world: World) -> None:
        if world.tick % RATION_TICKS == 0:
            for player in range(len(world.players)):
                world.grant(player, feed(RATION))

    return Game(step=walk, world=hand_out)


serve_game("Miner", create, settings={"speed": SPEED})
