"""Netcode: one object for each end, which is told what happens and acts through its Node."""

import base64
from typing import Callable, Literal, Mapping, Sequence

from .game import Setting
from .lines import Handler, Message, serve
from .node import NANOS_PER_MS, Data, Node, Press, State, Word


class End:
    """A client, the server or a peer.

    To ignore what a scenario asks for would pass for surviving it, so those methods raise.
    """

    def on_tick(self) -> None:
        """Once for each tick of this end's own clock."""

    def on_message(self, data: Data, sender: int) -> None:
        """The sender is a player, or -1 for the server."""

    def on_press(self, press: Press) -> None:
        """The press has to be resolved once, or timed out."""
        raise NotImplementedError(
            "the script presses a command, so this end needs on_press"
        )

    def on_session(self, connected: bool, player: int) -> None:
        raise NotImplementedError(
            "the timeline has a disconnect, so this end needs on_session"
        )

    def on_event(self, name: str, active: bool, player: int) -> None:
        """The server's: one of the netcode's own events."""
        raise NotImplementedError(
            f"the timeline has '{name}', so this end needs on_event"
        )

    def on_game_event(self, event: int) -> None:
        """A peer's: for every peer to hand to step_world."""
        raise NotImplementedError(
            "the timeline has a game event, so this end needs on_game_event"
        )

    def state(self) -> State | None:
        """What the player sees, for a command's target and for `when: ready`."""
        return None

    def next_command_tick(self) -> int | None:
        """For `when: ready`: the tick that a press would run on, or -1."""
        return None

    def busy(self) -> bool:
        """Whether it holds work that the run has to wait for."""
        return False


MakeEnd = Callable[[Node], End]


def _data(event: Message) -> Data:
    return str(event["text"]) if "text" in event else base64.b64decode(event["base64"])


_EVENTS: dict[str, Callable[[End, Message, Node], object]] = {
    "tick": lambda end, event, node: end.on_tick(),
    "timer": lambda end, event, node: node.fire(event["timer"]),
    "message": lambda end, event, node: end.on_message(_data(event), event["from"]),
    "press": lambda end, event, node: end.on_press(event["press"]),
    "session": lambda end, event, node: end.on_session(
        event["connected"], event["player"]
    ),
    "event": lambda end, event, node: end.on_event(
        event["name"], event["active"], event["player"]
    ),
    "game_event": lambda end, event, node: end.on_game_event(event["event"]),
}


class _Ends:
    """Those of the run that is being played."""

    def __init__(self, makers: dict[str, MakeEnd]) -> None:
        self._makers = makers
        self._run: Message = {}
        self._ends: dict[int, tuple[Node, End]] = {}

    def run(self, request: Message) -> Message:
        self._run = request
        self._ends.clear()
        return {}

    def start(self, event: Message) -> Message:
        node = Node(self._run, event)
        node.reach(event)
        end = self._makers[node.role](node)
        self._ends[event["end"]] = node, end
        method = getattr(end, "on_session", End.on_session)
        handles = getattr(method, "__func__", method) is not End.on_session
        return {"handles_sessions": handles, **node.take_reply()}

    def on(self, event: Message) -> Message:
        node, end = self._ends[event["end"]]
        node.reach(event)
        answer: Message = {}
        if event["type"] == "view":
            answer = {"state": end.state(), "command_tick": end.next_command_tick()}
        elif event["type"] == "busy":
            answer = {"busy": end.busy()}
        else:
            _EVENTS[event["type"]](end, event, node)
        return {**answer, **node.take_reply()}


def serve_netcode(
    name: str,
    *,
    peer: MakeEnd | None = None,
    client: MakeEnd | None = None,
    server: MakeEnd | None = None,
    reports: Sequence[Word] = (),
    settings: Mapping[str, Setting] | None = None,
    counters: Sequence[dict[str, str]] = (),
    histograms: Sequence[dict[str, str]] = (),
    refusals: Sequence[str] = (),
    presses: Sequence[str] = (),
    events: Sequence[str] = (),
    style: Literal["numbered_inputs", "shared_ticks", "requests"] = "numbered_inputs",
    commands_ride_in_inputs: bool = False,
    reusable: bool = False,
    settles_within: float | None = None,
) -> None:
    """Plays netcode for the bench, until the bench has finished.

    Give peer, or client and server. The rest are the protocol's keys for hello, with
    settles_within in milliseconds.
    """
    given = {"peer": peer, "client": client, "server": server}
    makers = {role: make for role, make in given.items() if make}
    if set(makers) not in ({"peer"}, {"client", "server"}):
        raise ValueError("give either peer, or both client and server")
    hello = {
        "name": name,
        "topology": "peers" if peer else "server",
        "reports": reports,
        "settings": {key: each._asdict() for key, each in (settings or {}).items()},
        "counters": counters,
        "histograms": histograms,
        "refusals": refusals,
        "presses": presses,
        "events": events,
        "style": style,
        "commands_ride_in_inputs": commands_ride_in_inputs,
        "reusable": reusable,
        "settles_within": settles_within and round(settles_within * NANOS_PER_MS),
    }
    ends = _Ends(makers)
    handlers: dict[str, Handler] = dict.fromkeys([*_EVENTS, "view", "busy"], ends.on)
    serve(
        "netcode",
        {**handlers, "hello": lambda _: hello, "run": ends.run, "start": ends.start},
    )
