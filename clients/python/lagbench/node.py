"""All that one end of netcode may touch."""

import base64
import copy
import random
from typing import Any, Callable, Literal, Sequence, TypedDict, cast

from .lines import Message, call, user_lines

NANOS_PER_MS = 1e6

Data = str | bytes
State = dict[str, Any]
Word = Literal[
    "round_trip",
    "predicted",
    "resolved",
    "made_input",
    "history_full",
    "timed_out",
    "wiped",
    "snapshot",
    "confirmed",
    "corrected",
    "viewed",
    "shot",
    "applied",
    "missed",
    "judged",
    "ignored",
    "request_arrived",
    "pressed_late",
    "ran_frame",
    "stalled",
    "late_input",
    "mispredicted",
    "rewound",
    "confirmed_frame",
]


class Controls(TypedDict):
    playing: bool
    stick: list[float]
    inputs: dict[str, float]


class _Aimed(TypedDict, total=False):
    aim: list[float]


class Press(_Aimed):
    id: int
    command: str
    target: int | None


class Node:
    """Times are in milliseconds, on a clock that shares no zero with another end's.

    On the server, whatever concerns one player takes their number as player.
    """

    def __init__(self, run: Message, start: Message) -> None:
        self.role: Literal["client", "server", "peer"] = start["role"]
        self.player: int = start["end"]
        self.first_states: list[State] = start["states"]
        self.players = len(self.first_states)
        self.tick_rate: float = run["tick_rate"]
        self.settings: dict[str, Any] = copy.deepcopy(run["settings"])
        self.state_bytes: int = run["state_bytes"]
        self.input_bytes: int = run["input_bytes"]
        self.random = random.Random(start["seed"])
        self.now = 0.0
        self.tick_due_at = 0.0
        self._acts: list[Message] = []
        self._timers: dict[int, Callable[[], object]] = {}
        self._last_timer = 0
        # Whether the bench has asked where the user's code is, and the answer.
        self._traced = False
        self._stack: Message = {}
        # Those that came with this event, until they are read.
        self._controls: Controls | None = None

    def send(
        self,
        data: Data,
        *,
        to: int | None = None,
        size: int | None = None,
        first_input: int | None = None,
        input_count: int | None = None,
        requests: Sequence[int] = (),
        verdicts: Sequence[int] = (),
    ) -> None:
        """The size on the link is that of the data, unless it is given."""
        if isinstance(data, str):
            body, length = {"text": data}, len(data.encode())
        else:
            body, length = {"base64": base64.b64encode(data).decode()}, len(data)
        self._act(
            "send",
            to=to,
            bytes=length if size is None else size,
            first_input=first_input,
            input_count=input_count,
            requests=list(requests),
            verdicts=list(verdicts),
            **body,
        )

    def after(
        self, milliseconds: float, action: Callable[[], object]
    ) -> Callable[[], object]:
        """Sets a timer, and returns what cancels it."""
        self._last_timer = timer = self._last_timer + 1
        self._timers[timer] = action
        self._act("timer", timer=timer, after=round(milliseconds * NANOS_PER_MS))
        return lambda: self._timers.pop(timer, None)

    def hurry(self, share: float) -> None:
        """Brings the next tick forward, as if ticks ran this much faster."""
        self._act("hurry", share=share)

    def report(self, word: Word, **keys: Any) -> None:
        """Takes the keys that the protocol gives the report, with from_ for from."""
        self._act(
            word, **{key.rstrip("_"): _copy(value) for key, value in keys.items()}
        )

    def count(self, name: str, player: int | None = None) -> None:
        self._act("count", name=name, player=player)

    def record(self, name: str, value: float, player: int | None = None) -> None:
        self._act("record", name=name, value=value, player=player)

    def buffer(
        self, name: str, size: int, bound: int, player: int | None = None
    ) -> None:
        """A buffer that is past its bound breaks an invariant."""
        self._act("buffer", name=name, size=size, bound=bound, player=player)

    def read_controls(self) -> Controls:
        """What the player holds now. An edge press is in one reading only."""
        sent, self._controls = self._controls, None
        return sent or cast(Controls, self._call("controls"))

    def press_again(self, press: int) -> Press:
        return cast(Press, self._call("press_again", press=press))

    def step(
        self, state: State, controls: Controls, tick: int, player: int | None = None
    ) -> State:
        """Runs the player step of the scenario's game."""
        player = self.player if player is None else player
        return cast(
            State,
            self._call(
                "step", state=state, controls=controls, tick=tick, player=player
            ),
        )

    def command(
        self,
        state: State,
        press: int,
        tick: int,
        player: int | None = None,
        *,
        check: bool = True,
        apply: bool = True,
        pressed_for: int | None = None,
        rewound: Message | None = None,
    ) -> tuple[State, str | None]:
        """Checks a press, and applies it if it may run. Gives the state, and any refusal.

        `pressed_for` is the tick of the press, where it runs on a later one. `rewound`
        has the `tick` and the `states` that a server judges it against.
        """
        player = self.player if player is None else player
        result = self._call(
            "command",
            state=state,
            press=press,
            tick=tick,
            player=player,
            check=check,
            apply=apply,
            pressed_for=pressed_for,
            rewound=rewound,
        )
        return result["state"], result["refusal"]

    def see(self, states: Sequence[State | None]) -> None:
        """Every player, as later steps are to see them."""
        self._act("see", states=_copy(list(states)))

    def step_world(
        self,
        states: Sequence[State],
        tick: int,
        *,
        playing: bool | None = None,
        events: Sequence[dict[str, int]] = (),
    ) -> list[State]:
        """Runs the game's world step. Only a peer gives playing and events."""
        result = self._call(
            "step_world", states=states, tick=tick, playing=playing, events=events
        )
        return cast(list[State], result)

    def agree(self, a: State, b: State) -> bool:
        """Whether two states are within the scenario's tolerance."""
        return bool(self._call("agree", a=a, b=b))

    def _act(self, act: str, /, **keys: Any) -> None:
        if act in ("send", "timer"):
            self._trace()
        self._acts.append({"do": act, **keys})

    def _call(self, act: str, /, **keys: Any) -> Any:
        self._trace()
        answer = call({**self.take_reply(), "call": {"do": act, **keys}})
        self._traced |= "trace" in answer
        return answer["result"]

    def _trace(self) -> None:
        if self._traced:
            self._stack = {"stack": user_lines()}

    def reach(self, event: Message) -> None:
        """For serve_netcode, as are the next two."""
        self._traced = "trace" in event
        self._controls = event.get("controls")
        self.now = event["now"] / NANOS_PER_MS
        if "due" in event:
            self.tick_due_at = event["due"] / NANOS_PER_MS

    def fire(self, timer: int) -> None:
        action = self._timers.pop(timer, None)
        if action:
            action()

    def take_reply(self) -> Message:
        reply = {"acts": self._acts, **self._stack}
        self._acts, self._stack = [], {}
        return reply


def _copy(value: Any) -> Any:
    """An act leaves later, and must not show what the caller changes meanwhile."""
    if isinstance(value, dict):
        return {key: _copy(item) for key, item in value.items()}
    return [_copy(item) for item in value] if isinstance(value, list) else value
