"""A client and a server for a shooter.

The client predicts its own player and draws the others in the past. The server goes
back to that moment to judge a shot. Every packet repeats what has not been confirmed,
so no input is lost.
"""

import json
from typing import Any

from lagbench import End, Node, Press, Setting, serve_netcode

Record = dict[str, Any]
TICKS_PER_SNAPSHOT = 3


def players_at(snapshots: list[Record], tick: float) -> Record:
    if tick <= snapshots[0]["tick"]:
        return snapshots[0]
    for first, last in zip(snapshots, snapshots[1:]):
        if last["tick"] >= tick:
            share = (tick - first["tick"]) / (last["tick"] - first["tick"])
            pairs = zip(first["states"], last["states"])
            return {"tick": tick, "states": [between(a, b, share) for a, b in pairs]}
    return snapshots[-1]


def between(first: Record, last: Record, share: float) -> Record:
    parts = zip(first["position"], last["position"])
    return {**first, "position": [a + (b - a) * share for a, b in parts]}


def forget_before(snapshots: list[Record], tick: float) -> None:
    while len(snapshots) > 1 and snapshots[1]["tick"] <= tick:
        del snapshots[0]


class Client(End):
    def __init__(self, node: Node) -> None:
        self.node = node
        self.present = node.first_states[node.player]
        self.predicted = {0: self.present}
        self.waiting: list[Record] = []
        self.presses: list[int] = []
        self.snapshots: list[Record] = []
        self.newest = 0
        self.confirmed = 0
        self.seen = 0.0
        # The server's tick as snapshots arrive, less this end's own.
        self.offset = 0.0

    def state(self) -> Record:
        return self.present

    def next_command_tick(self) -> int:
        return -1 if self.presses else self.newest + 1

    def on_press(self, press: Press) -> None:
        self.presses.append(press["id"])

    def on_tick(self) -> None:
        node = self.node
        self.newest += 1
        controls = node.read_controls()
        turn = {"number": self.newest, "controls": controls, "presses": self.presses}
        self.presses = []
        self.waiting.append({**turn, "seen": self.seen})
        state = self.play(turn)
        node.report("made_input", number=self.newest, controls=controls, state=state)
        requests = [press for each in self.waiting for press in each["presses"]]
        node.send(
            json.dumps(self.waiting),
            size=4 + len(self.waiting) * node.input_bytes + 12 * len(requests),
            first_input=self.waiting[0]["number"],
            input_count=len(self.waiting),
            requests=requests,
        )
        if self.snapshots:
            self.draw()

    def play(self, turn: Record) -> Record:
        node, number = self.node, turn["number"]
        for press in turn["presses"]:
            self.present, refusal = node.command(self.present, press, number)
            ran = refusal is None
            node.report("predicted", press=press, number=number, allowed=ran, shown=ran)
        self.present = node.step(self.present, turn["controls"], number)
        self.predicted[number] = self.present
        return self.present

    def ticks_now(self) -> float:
        return self.node.now / 1000 * self.node.tick_rate

    def draw(self) -> None:
        delay = self.node.settings["interpolation"] * self.node.tick_rate
        wanted = max(self.seen, self.ticks_now() + self.offset - delay)
        view = players_at(self.snapshots, wanted)
        self.node.report("viewed", **view, starved=wanted > view["tick"])
        self.seen = view["tick"]
        forget_before(self.snapshots, self.seen)

    def on_message(self, data: str | bytes, sender: int) -> None:
        snapshot = json.loads(data)
        tick, states = snapshot["tick"], snapshot["states"]
        fresh = not self.snapshots or tick > self.snapshots[-1]["tick"]
        self.node.report("snapshot", fresh=fresh)
        if not fresh:
            return
        gain = 0.05 if self.snapshots else 1
        self.offset += (tick - self.ticks_now() - self.offset) * gain
        self.snapshots.append({"tick": tick, "states": states})
        for number, press, refusal in snapshot["verdicts"]:
            if number > self.confirmed:
                self.node.report("resolved", press=press, refusal=refusal)
        self.node.see(states)
        self.reconcile(snapshot["applied"], states[self.node.player])

    def reconcile(self, number: int, actual: Record) -> None:
        self.confirmed = number
        self.waiting = [turn for turn in self.waiting if turn["number"] > number]
        self.predicted = {n: each for n, each in self.predicted.items() if n >= number}
        predicted = self.predicted[number]
        compared = {"number": number, "predicted": predicted, "actual": actual}
        if self.node.agree(predicted, actual):
            self.node.report("confirmed", **compared)
            return
        before = self.present
        self.present = self.predicted[number] = actual
        again = [self.play(turn) for turn in self.waiting]
        after = self.present
        self.node.report(
            "corrected", **compared, before=before, after=after, replayed=again
        )


class Server(End):
    def __init__(self, node: Node) -> None:
        self.node = node
        self.states = node.first_states
        self.applied = [0] * node.players
        self.owed: list[list[tuple[int, int, str | None]]] = [[] for _ in self.states]
        self.history: list[Record] = []
        self.tick = 0
        self.limit: float = node.settings["rewind"] * node.tick_rate

    def on_message(self, data: str | bytes, sender: int) -> None:
        turns = json.loads(data)
        first = turns[0]["number"]
        self.owed[sender] = [each for each in self.owed[sender] if each[0] >= first]
        for turn in turns:
            if turn["number"] > self.applied[sender]:
                self.apply(sender, turn)

    def apply(self, player: int, turn: Record) -> None:
        node, number, state = self.node, turn["number"], self.states[player]
        for press in turn["presses"]:
            # A client can claim any moment, so it is believed only back to the limit.
            moment = max(turn["seen"], self.tick - self.limit)
            past = players_at(self.history, moment) if self.limit else None
            state, refusal = node.command(state, press, number, player, rewound=past)
            node.report(
                "judged", player=player, press=press, number=number, refusal=refusal
            )
            self.owed[player].append((number, press, refusal))
        self.states[player] = node.step(state, turn["controls"], number, player)
        node.report("applied", player=player, number=number, state=self.states[player])
        self.applied[player] = number

    def on_tick(self) -> None:
        node = self.node
        self.tick += 1
        self.states = node.step_world(self.states, self.tick)
        if self.tick % TICKS_PER_SNAPSHOT:
            return
        snapshot = {"tick": self.tick, "states": list(self.states)}
        self.history.append(snapshot)
        forget_before(self.history, self.tick - self.limit)
        for to, owed in enumerate(self.owed):
            node.send(
                json.dumps({**snapshot, "applied": self.applied[to], "verdicts": owed}),
                to=to,
                size=8 + node.players * node.state_bytes + 5 * len(owed),
                verdicts=[press for _, press, _ in owed],
            )


serve_netcode(
    "shooter",
    client=Client,
    server=Server,
    settings={
        "interpolation": Setting(
            0.1, "time", max=2, help="How far in the past the others are drawn."
        ),
        "rewind": Setting(
            0.3,
            "time",
            max=5,
            help="The furthest that the server goes back for a shot.",
        ),
    },
    reports=[
        "made_input",
        "predicted",
        "snapshot",
        "confirmed",
        "corrected",
        "viewed",
        "shot",
        "judged",
        "applied",
    ],
    commands_ride_in_inputs=True,
    reusable=True,
)
