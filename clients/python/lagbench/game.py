"""Answers the bench's requests from a user's game."""

from typing import Any, Callable, Mapping, NamedTuple, Sequence

from .declarations import Declarations
from .lines import Message, serve
from .state import Controls, State
from .steps import Attempt, Lacking, Step, World
from .walls import Walls


class Setting(NamedTuple):
    """A key under "game:". A default of True or False makes it a flag."""

    default: float | bool | str
    kind: str = "number"
    """Or time, ticks, share, rate, length, speed, angle or size. An amount arrives in
    seconds, ticks, a fraction of one, hertz, metres, m/s, radians or bytes."""
    min: float | None = None
    max: float | None = None
    whole: bool = False
    choices: Sequence[str] | None = None
    help: str = ""


class Start(NamedTuple):
    """How a player begins."""

    heading: float
    speed: float
    body: str


class Game(NamedTuple):
    """One serves both ends and every player, so what must last belongs in a field."""

    step: Callable[[State, Controls, Step], None]
    """Moves one player on by one tick. It is predicted, so it may run many times for
    the same tick, and for ticks that never come."""
    world: Callable[[World], None] | None = None
    """Runs for each server tick, after the players' steps."""
    spawn: Callable[[State, Start], None] | None = None
    """Finishes a player's first state."""


Create = Callable[[dict[str, Any], Declarations], Game]


def serve_game(
    name: str, create: Create, settings: Mapping[str, Setting] | None = None
) -> None:
    """Plays a game for the bench, until the bench is done."""
    keys = {key: setting._asdict() for key, setting in (settings or {}).items()}
    host = _Host(create)
    types = "create spawn step fill check apply world event change".split()
    handlers = {type: getattr(host, type) for type in types}
    serve("game", {"hello": lambda _: {"name": name, "settings": keys}, **handlers})


class _Host:
    """A method for each type of request."""

    def __init__(self, create: Create) -> None:
        self._create = create

    def create(self, request: Message) -> Message:
        self._declare = Declarations(request["tick_rate"], Walls(request["walls"]))
        self._game = self._create(request["settings"], self._declare)
        if not isinstance(self._game, Game):
            raise TypeError("create has to return a Game")
        has = {"world": bool(self._game.world), "spawn": bool(self._game.spawn)}
        return {"declarations": {**self._declare.declared, **has}}

    def spawn(self, request: Message) -> Message:
        if self._game.spawn:
            start = Start(request["heading"], request["speed"], request["body"])
            self._game.spawn(State(request["state"]), start)
        return {"state": request["state"]}

    def step(self, request: Message) -> Message:
        x, z = request["stick"]
        timed = request.get("changes", [])
        held = Controls(x, z, request["heading"], request["inputs"], timed)
        return self._steps(request, lambda me, step, _: self._game.step(me, held, step))

    def fill(self, request: Message) -> Message:
        def action(me: State, step: Step, result: Message) -> None:
            fill = self._declare.fills[request["name"]]
            result["arguments"] = dict(fill(me, step)) if fill else {}

        return self._steps(request, action)

    def check(self, request: Message) -> Message:
        def action(me: State, step: Step, result: Message) -> None:
            verdict = self._declare.checks[request["name"]](me, step)
            if verdict is not True:
                # Anything else reads as a reason that was not declared.
                result["refusal"] = str(verdict) or "''"

        return self._steps(request, action)

    def apply(self, request: Message) -> Message:
        effect = self._declare.effects[request["name"]]
        return self._steps(request, lambda me, step, _: effect(me, step))

    def world(self, request: Message) -> Message:
        def run(attempt: Attempt) -> None:
            if self._game.world:
                self._game.world(World(attempt))
            if attempt.players:
                after = [player and player.values for player in attempt.players]
                attempt.result["players"] = after

        return _batch(request, run)

    def event(self, request: Message) -> Message:
        self._declare.events[request["name"]](State(request["state"]), request["ticks"])
        return {"state": request["state"]}

    def change(self, request: Message) -> Message:
        apply = self._declare.changes[request["name"]]
        apply(State(request["state"]), *request["amounts"])
        return {"state": request["state"]}

    def _steps(
        self, request: Message, action: Callable[[State, Step, Message], None]
    ) -> Message:
        values = request["state"]
        seconds = 1 / self._declare.tick_rate

        def run(attempt: Attempt) -> None:
            nonlocal values
            values = attempt.result["state"] = values.copy()
            action(State(values), Step(attempt, request, seconds), attempt.result)

        return _batch(request, run)


def _batch(request: Message, run: Callable[[Attempt], None]) -> Message:
    """Runs as many of the steps asked for as it can.

    Only the first is sure to happen, so a later one that raises or lacks something
    just ends the batch.
    """
    results: list[Message] = []
    for index in range(request["count"]):
        attempt = Attempt(request, index)
        try:
            run(attempt)
        except (Exception, Lacking):
            if results:
                break
            if not attempt.need:
                raise
        if attempt.need:
            return {"results": results} if results else {"need": attempt.need}
        results.append(attempt.result)
        if attempt.players:
            return {"results": results, "read_players": True}
    return {"results": results}
