"""The twin of Brawl.java."""

from lagbench import NOBODY, POSITION, Game, Setting, serve_game


def create(settings, declare):
    pace = 6 if settings["pace"] == "fast" else 3
    facing = declare.motion("facing", "angle", tolerance=0.01)
    heavy = declare.kept("heavy", "exact")
    health = declare.kept("health", unpredicted=True, initial=50)
    resting = declare.timer("resting", 600)
    hop = declare.input("hop", "edge")
    lean = declare.input("lean", "axis")
    declare.body("light", False)
    declare.body("heavy", False)
    declare.position_within(0.02)
    declare.snap_distance(1)
    declare.event("stun", lambda me, ticks: me.set(resting, ticks), 30)
    declare.script({"move": "wander"})
    hit = declare.change(
        "hit", lambda me, far: (me.move(far, 0, 0), me.add(health, -20))
    )
    home = declare.change("home", lambda me: me.set_vector(POSITION, 0, 0, 0))

    def check(me, step):
        return "resting" if me.is_set(resting) else True

    def shove(me, step):
        me.set(resting, declare.ticks(settings["rest"]))
        far = step.random() + step.random() + step.random()
        if step.authoritative and step.target != NOBODY:
            step.outcome(step.target, hit(far))

    declare.command("shove", check, shove, ["resting"], range=5)

    def step(me, controls, step):
        me.count_down(resting)
        stride = pace * step.seconds / (2 if me.is_set(heavy) else 1)
        gust = (step.random() - step.random()) / 10 if settings["wind"] else 0
        dx = controls.stick_x * stride + gust + controls.value(lean) / 100
        declare.walls.slide(me, dx, controls.stick_z * stride + controls.held(hop), 0.3)
        if controls.moving:
            me.set(facing, controls.heading)
        for other, them in enumerate(step.players if step.tick % 20 < 3 else []):
            if other != step.player and them and abs(them.x() - me.x()) < 2:
                step.touch(other)
                me.move((me.x() - them.x()) / 10, 0, 0)

    def world(world):
        for player, me in enumerate(world.players if world.tick % 7 == 0 else []):
            if me and me.get(health) < 0:
                me.set(health, 50)
                world.grant(player, home())

    def spawn(me, start):
        me.set(heavy, start.body == "heavy")
        me.set(facing, start.heading)

    return Game(step, world, spawn)


SETTINGS = {
    "rest": Setting(0.5, "time", max=9),
    "wind": Setting(False),
    "pace": Setting("slow", choices=["slow", "fast"]),
}
serve_game("Brawl", create, SETTINGS)
