"""Inputs numbered by tick. Every other press times out, and wipes out the next."""

from lagbench import End, Setting, serve_netcode


class Client(End):
    def __init__(self, node):
        self.node = node
        self.ticks = 0
        self.number = 0
        self.older = None

    def on_tick(self):
        node = self.node
        node.hurry(node.settings["hurry"])
        self.ticks += 1
        if node.settings["full"] and self.ticks % 4 == 0:
            node.report("history_full")
            return
        self.number += 1
        controls, state = node.read_controls(), node.first_states[0]
        node.report("made_input", number=self.number, controls=controls, state=state)
        node.send(f"input {self.number}", first_input=self.number, input_count=1)

    def on_press(self, press):
        node, newer = self.node, press["id"]
        node.report("predicted", press=newer, allowed=True, shown=True)
        if self.older is None:
            self.older = newer
            return
        node.report("timed_out", press=self.older)
        node.report("wiped", press=self.older, newer=newer)
        node.send(f"press {newer}", requests=[newer])
        self.older = None

    def on_message(self, data, sender):
        self.node.report("resolved", press=int(data))


class Server(End):
    def __init__(self, node):
        self.node = node

    def on_message(self, data, sender):
        node = self.node
        word, number = data.split()
        if word == "input":
            state = node.first_states[0]
            node.report("applied", player=sender, number=int(number), state=state)
        else:
            node.report("request_arrived", player=sender, ticks_late=3)
            node.report("judged", player=sender, press=int(number))
            node.send(number, to=sender, verdicts=[int(number)])


serve_netcode(
    "small ticks",
    client=Client,
    server=Server,
    reports="made_input history_full predicted timed_out wiped".split()
    + "applied judged request_arrived".split(),
    settings={"hurry": Setting(0), "full": Setting(False)},
    style="shared_ticks",
    reusable=True,
)
