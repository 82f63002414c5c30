"""Where a game says what it has."""

import math
from typing import Any, Callable, Literal, Mapping, NamedTuple, Sequence

from .lines import Message
from .state import Field, Input, State
from .steps import Change, Step
from .walls import Walls

Check = Callable[[State, Step], str | Literal[True]]
Effect = Callable[[State, Step], None]
Fill = Callable[[State, Step], Mapping[str, Any]]
FieldKind = Literal["number", "vector", "angle", "exact"]


class Ray(NamedTuple):
    """A shot: the radius of a player's body, and how far it goes, in metres."""

    radius: float
    length: float


class CommandField(NamedTuple):
    """One typed value that each press of a command carries."""

    kind: Literal["integer", "choice", "vector", "entity", "entities", "through"]
    """A command acts "through" an entity that the player controls, and its rule is
    handed that entity's state."""
    min: int | None = None
    max: int | None = None
    """Of an integer, or the length of a list of entities."""
    options: Sequence[str] = ()
    optional: bool = False
    """Whether an entity may be NOBODY."""
    filled: bool = False
    """Whether the command's `fill` gives it a value where the script does not."""


class Declarations:
    """Each declaration returns the handle that the game's steps use.

    A field's options are `tolerance`, `unpredicted`, `streamed`, `min`, `max` and
    `initial`.
    """

    def __init__(self, tick_rate: float, walls: Walls) -> None:
        self.tick_rate = tick_rate
        self.walls = walls
        self.declared: Message = {
            key: []
            for key in ("fields", "inputs", "commands", "events", "bodies", "script")
        }
        self.fills: dict[str, Fill | None] = {}
        self.checks: dict[str, Check] = {}
        self.effects: dict[str, Effect] = {}
        self.events: dict[str, Callable[[State, int], None]] = {}
        self.changes: dict[str, Callable[..., None]] = {}
        self._slots = 3

    def ticks(self, seconds: float) -> int:
        """The nearest whole number of ticks; at least one for any time above zero."""
        nanos = round(seconds * 1e9)
        return nanos and max(1, math.floor(nanos * self.tick_rate / 1e9 + 0.5))

    def motion(self, name: str, kind: FieldKind = "number", **options: float) -> Field:
        """Declares part of the player's own motion, such as the vector "velocity"."""
        return self._place({**options, "name": name, "kind": kind, "motion": True})

    def kept(self, name: str, kind: FieldKind = "number", **options: float) -> Field:
        """Declares something that is the server's to keep, such as a cooldown."""
        return self._place({**options, "name": name, "kind": kind, "motion": False})

    def timer(self, name: str, most_ticks: int) -> Field:
        """Declares a kept timer that counts ticks down from at most this many."""
        return self.kept(name, min=0, max=most_ticks)

    def _place(self, field: Message) -> Field:
        slot = self._slots
        self._slots += 3 if field["kind"] == "vector" else 1
        self.declared["fields"].append(field)
        return Field(slot)

    def position_within(self, metres: float) -> None:
        """Sets the game's own tolerance for position, in place of 5cm."""
        self.declared["position_tolerance"] = metres

    def snap_distance(self, metres: float) -> None:
        """Sets the game's own snap distance, in place of 2m."""
        self.declared["snap_distance"] = metres

    def input(
        self, name: str, kind: Literal["button", "timed", "edge", "axis", "angle"]
    ) -> Input:
        self.declared["inputs"].append({"name": name, "kind": kind})
        return Input(len(self.declared["inputs"]) - 1)

    def command(
        self,
        name: str,
        check: Check,
        apply: Effect,
        refusals: Sequence[str] = (),
        range: float = 0,
        fields: Mapping[str, CommandField] | None = None,
        fill: Fill | None = None,
        ray: Ray | None = None,
    ) -> None:
        """The check writes nothing, and gives True to accept or one of the refusals.

        A command with a range, in metres, names the nearest player. `fill` chooses
        fields as the player would, at the press. With a ray it is a shot, and
        `step.target` is whom it hit.
        """
        command: Message = {"name": name, "refusals": list(refusals), "range": range}
        if ray:
            command["ray"] = ray._asdict()
        if fields:
            command["fields"] = [
                {**fields[key]._asdict(), "name": key} for key in fields
            ]
        self.declared["commands"].append(command)
        self.fills[name] = fill
        self.checks[name] = check
        self.effects[name] = apply

    def event(
        self, name: str, apply: Callable[[State, int], None], usual_ticks: int = 0
    ) -> None:
        """Declares what a timeline can have the server do to a player for some ticks.

        Without `usual_ticks`, the event has no length.
        """
        self.declared["events"].append({"name": name, "ticks": usual_ticks})
        self.events[name] = apply

    def change(self, name: str, apply: Callable[..., None]) -> Callable[..., Change]:
        """Declares what an outcome or a grant can do, given a player and any numbers.

        It is named, since a closure cannot travel to the bench and back.
        """
        if name in self.changes:
            raise ValueError(f"the game already has the change '{name}'")
        self.changes[name] = apply
        return lambda *amounts: Change(name, amounts, apply)

    def body(self, name: str, driven: bool) -> None:
        """Declares a kind of body. A driven one's stick is a wheel and a throttle."""
        self.declared["bodies"].append({"name": name, "driven": driven})

    def entity(self, name: str, body: str = "", **start: float) -> None:
        """Declares something that players can take control of.

        It has the same fields and steps as a player, and starts at `x` and `z` with
        a `heading` and a `speed`. In `step.players`, entities follow the players.
        """
        entity: Message = {**start, "name": name, "body": body}
        self.declared.setdefault("entities", []).append(entity)

    def most_controlled(self, count: int) -> None:
        """Sets how many entities a player can control at once, in place of one."""
        self.declared["most_controlled"] = count

    def script(self, line: dict[str, str]) -> None:
        """Adds a line to the script of players who have none."""
        self.declared["script"].append(line)
