"""On each tick it counts and records its setting 'level'. At zero it reports nothing."""

from lagbench import End, Setting, serve_netcode

COUNTERS = []
HISTOGRAMS = []


class Client(End):
    def __init__(self, node):
        self.node = node

    def on_tick(self):
        self.node.send("x")
        for _ in range(int(self.node.settings["level"])):
            self.node.count("hits")
            self.node.record("miss", self.node.settings["level"])

    def on_message(self, data, sender):
        pass


class Server(End):
    def __init__(self, node):
        self.node = node

    def on_message(self, data, sender):
        self.node.send(data, to=sender)


serve_netcode(
    "own",
    client=Client,
    server=Server,
    settings={"level": Setting(4)},
    counters=COUNTERS,
    histograms=HISTOGRAMS,
    reusable=True,
)
