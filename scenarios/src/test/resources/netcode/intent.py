"""Each press is shown at once and sent once, then resolved by its ack or by a timeout."""

from lagbench import End, Setting, serve_netcode


class Client(End):
    def __init__(self, node):
        self.node = node
        self.open = {}

    def on_press(self, press):
        self.send(press["id"], self.node.settings["retry"])

    def send(self, press, retry):
        node = self.node
        node.report("predicted", press=press, allowed=True, shown=True)
        node.send(press.to_bytes(4, "big"), requests=[press])
        cancel = node.after(
            node.settings["timeout"] * 1000, lambda: self.give_up(press, retry)
        )
        self.open[press] = cancel, node.now

    def on_session(self, connected, player):
        pass

    def give_up(self, press, retry):
        del self.open[press]
        self.node.report("timed_out", press=press)
        state = self.node.first_states[0]
        self.node.report(
            "corrected", cause="timeout", before={"position": [3, 0, 4]}, after=state
        )
        if retry:
            self.send(self.node.press_again(press)["id"], False)

    def on_message(self, data, sender):
        press = int.from_bytes(data, "big")
        if press in self.open:
            cancel, sent_at = self.open.pop(press)
            cancel()
            self.node.report("round_trip", ms=self.node.now - sent_at)
            self.node.report("resolved", press=press)


class Server(End):
    def __init__(self, node):
        self.node = node
        self.why = None

    def on_event(self, name, active, player):
        self.why = "locked" if active else None

    def on_session(self, connected, player):
        self.why = None if connected else "no_session"

    def on_message(self, data, sender):
        press = int.from_bytes(data, "big")
        if self.why:
            self.node.report("ignored", player=sender, press=press, why=self.why)
        else:
            self.node.report("judged", player=sender, press=press)
            self.node.send(data, to=sender, verdicts=[press])


serve_netcode(
    "small intent",
    client=Client,
    server=Server,
    reports=["predicted", "timed_out", "corrected", "round_trip", "judged", "ignored"],
    settings={"timeout": Setting(0.5, "time"), "retry": Setting(False)},
    style="requests",
    events=["lock"],
    reusable=True,
)
