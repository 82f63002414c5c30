"""Netcode with a game of its own: player 1 runs east at 5m/s, and player 0 fires."""

import json

from lagbench import End, Setting, serve_netcode


def world(node, tick):
    return [{"position": [0, 0, 0]}, {"position": [5 * tick / node.tick_rate, 0, 900]}]


class Client(End):
    def __init__(self, node):
        self.node = node
        self.tick = 0

    def on_message(self, data, sender):
        message = json.loads(data)
        self.tick = message.get("tick", self.tick)
        if "press" in message:
            self.node.report("resolved", press=message["press"])

    def on_tick(self):
        states = world(self.node, self.tick)
        self.node.report("viewed", tick=self.tick, states=states, starved=False)

    def on_press(self, press):
        states = world(self.node, self.tick)
        if not self.node.settings["mute"]:
            self.node.report(
                "shot", press=press["id"], hit=1, tick=self.tick, states=states
            )
        self.node.send(json.dumps([press["id"], self.tick]), requests=[press["id"]])


class Server(End):
    def __init__(self, node):
        self.node = node
        self.tick = 0

    def on_tick(self):
        self.tick += 1
        self.node.step_world(world(self.node, self.tick), self.tick)
        for to in range(self.node.players):
            self.node.send(json.dumps({"tick": self.tick}), to=to)

    def on_message(self, data, sender):
        press, seen = json.loads(data)
        tick = max(seen, self.tick - self.node.settings["ticks"])
        hit = 1 if 5 * (tick - seen) / self.node.tick_rate < 0.4 else None
        states = world(self.node, tick)
        self.node.report(
            "shot", player=sender, press=press, hit=hit, tick=tick, states=states
        )
        self.node.report("judged", player=sender, press=press)
        self.node.send(json.dumps({"press": press}), to=sender, verdicts=[press])


serve_netcode(
    "hitscan",
    client=Client,
    server=Server,
    presses=["fire"],
    reports=["viewed", "shot", "judged"],
    settings={"ticks": Setting(60), "mute": Setting(False)},
    style="requests",
)
