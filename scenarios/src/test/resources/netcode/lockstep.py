"""Peers that run a frame of the scenario's game only once they have every input for it."""

import json
import zlib

from lagbench import End, Setting, serve_netcode


class Peer(End):
    def __init__(self, node):
        self.node = node
        self.world = node.first_states
        self.inputs = [{} for _ in self.world]
        self.frame = 0
        self.presses, self.events = [], []

    def on_press(self, press):
        self.presses.append(press["id"])

    def on_game_event(self, event):
        self.events.append({"player": self.node.player, "event": event})

    def on_message(self, data, sender):
        frame, made = json.loads(data)
        self.inputs[sender][frame] = made

    def on_tick(self):
        node, own = self.node, self.inputs[self.node.player]
        if self.frame not in own:
            own[self.frame] = node.read_controls(), self.presses, self.events
            self.presses, self.events = [], []
            node.report("made_input", number=self.frame)
            node.send(json.dumps([self.frame, own[self.frame]]), to=1 - node.player)
        if all(self.frame in inputs for inputs in self.inputs):
            self.advance([inputs.pop(self.frame) for inputs in self.inputs])
        else:
            node.report("stalled")

    def advance(self, made):
        node, world = self.node, self.world
        for player, (controls, presses, _) in enumerate(made):
            for press in presses:
                world[player], refusal = node.command(
                    world[player], press, self.frame, player
                )
                if player == node.player:
                    node.report("resolved", press=press, refusal=refusal)
            world[player] = node.step(world[player], controls, self.frame, player)
        events = [event for _, _, own in made for event in own]
        if node.settings["forgetful"]:
            events = made[node.player][2]
        self.world = node.step_world(
            world, self.frame, playing=made[0][0]["playing"], events=events
        )
        node.report("ran_frame", frame=self.frame)
        node.report(
            "confirmed_frame",
            frame=self.frame,
            checksum=zlib.crc32(json.dumps(self.world).encode()),
        )
        self.frame += 1


serve_netcode(
    "lockstep",
    peer=Peer,
    reports=["made_input", "ran_frame", "stalled", "confirmed_frame"],
    settings={"forgetful": Setting(False)},
)
