"""What a step knows beyond the player's own state.

The bench sends other players and draws only once they are needed.
"""

from typing import Any, Callable, NamedTuple

from .lines import Message
from .state import State

NOBODY = -1
"""The target of a command that names nobody."""


class Change(NamedTuple):
    """What the server does to a player. `Declarations.change` makes one."""

    name: str
    amounts: tuple[float, ...]
    apply: Callable[..., None]


class Lacking(BaseException):
    """Abandons a step, which the bench then asks for again with what it lacked."""


class Attempt:
    """One attempt at a step. Only the first of a batch may see the players."""

    def __init__(self, request: Message, index: int) -> None:
        self.tick: int = request["tick"] + index
        self.need: str | None = None
        self.players: list[State | None] | None = None
        self.result: Message = {}
        self._request = request
        self._index = index
        self._drawn = 0

    def read_players(self, writable: bool) -> list[State | None]:
        if self._index > 0 or "players" not in self._request:
            raise self._lack("players")
        if self.players is None:
            holder: type = list if writable else tuple
            sent = self._request["players"]
            self.players = [values and State(holder(values)) for values in sent]
        return self.players

    def player_count(self, writable: bool) -> int:
        everyone = self.read_players(writable)
        return int(self._request.get("player_count", len(everyone)))

    def controller(self, entity: int, writable: bool) -> int:
        self.read_players(writable)
        controllers = self._request.get("controllers")
        return int(controllers[entity]) if controllers else NOBODY

    def control(self, entity: int, player: int) -> None:
        handover = {"entity": entity, "player": player}
        self.result.setdefault("controls", []).append(handover)

    def draw(self) -> float:
        draws = self._request.get("draws")
        if not draws or self._drawn == len(draws[self._index]):
            raise self._lack("draws")
        self._drawn += 1
        return float(draws[self._index][self._drawn - 1])

    def note(self, key: str, player: int, change: Change) -> None:
        named = {"player": player, "name": change.name, "amounts": change.amounts}
        self.result.setdefault(key, []).append(named)

    def _lack(self, need: str) -> Lacking:
        self.need = self.need or need
        return Lacking()


class Step:
    """What a player's step or command may know and do beyond their own state."""

    def __init__(self, attempt: Attempt, request: Message, seconds: float) -> None:
        self._attempt = attempt
        self.tick = attempt.tick
        self.seconds = seconds
        """The length of a tick."""
        self.player: int = request["player"]
        """From 0; NOBODY in the step of an entity that nobody controls."""
        self.entity: int = request.get("entity", self.player)
        """Whose state is being stepped: the player's number, or that of an entity."""
        self.arguments: dict[str, Any] = request.get("arguments", {})
        """The values of the command's fields. A vector is [x, y, z]."""
        self.pressed_at: float = request.get("pressed_at", self.tick)
        """The tick of the press, plus how far into it. A late command keeps it."""
        self._controlled: list[Message] = request.get("controlled", [])
        self.target: int = request.get("target", NOBODY)
        """The player whom the command names, or NOBODY."""
        self.authoritative: bool = request["authoritative"]
        """Whether this end decides outcomes."""

    @property
    def players(self) -> list[State | None]:
        """To read only; on a client, as of its last snapshot. None is disconnected."""
        return self._attempt.read_players(writable=False)

    @property
    def player_count(self) -> int:
        """How many of `players` are players. The rest are entities."""
        return self._attempt.player_count(writable=False)

    @property
    def controlled(self) -> dict[int, State]:
        """Copies of this player's entities, as this tick has left them so far."""
        return {one["entity"]: State(one["state"].copy()) for one in self._controlled}

    def controller(self, entity: int) -> int:
        return self._attempt.controller(entity, writable=False)

    def control(self, entity: int, player: int) -> None:
        """Hands an entity to a player or NOBODY from next tick, if authoritative."""
        self._attempt.control(entity, player)

    def random(self) -> float:
        """From 0 up to 1, and the same on both ends for this player, tick and draw."""
        return self._attempt.draw()

    def touch(self, other: int) -> None:
        """Says that another player affected this step, for tracing a correction."""
        self._attempt.result.setdefault("touched", []).append(other)

    def outcome(self, other: int, change: Change) -> None:
        """Changes another player in this tick's world step, if authoritative."""
        self._attempt.note("outcomes", other, change)


class World:
    """Every player, as the world step sees them."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.tick = attempt.tick

    @property
    def players(self) -> list[State | None]:
        """To read. A change goes through `grant`, so that netcode knows of it."""
        return self._attempt.read_players(writable=True)

    @property
    def player_count(self) -> int:
        """How many of `players` are players. The rest are entities."""
        return self._attempt.player_count(writable=True)

    def controller(self, entity: int) -> int:
        return self._attempt.controller(entity, writable=True)

    def control(self, entity: int, player: int) -> None:
        """Hands an entity to a player or NOBODY, once this world step is over."""
        self._attempt.control(entity, player)

    def grant(self, player: int, change: Change) -> None:
        self._attempt.note("grants", player, change)
        state = self.players[player]
        if state:
            change.apply(state, *change.amounts)
