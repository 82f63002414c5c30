"""What a game's steps read and write. It mirrors the Java interface."""

from typing import Any, NamedTuple, NewType, Sequence

Field = NewType("Field", int)
"""One part of a player's state."""

Input = NewType("Input", int)
"""A key or a control, beside the stick."""

POSITION = Field(0)


class State:
    """The values of one player's declared fields."""

    __slots__ = ("values",)

    def __init__(self, values: list[float]) -> None:
        self.values = values

    def get(self, field: Field) -> float:
        return self.values[field]

    def set(self, field: Field, value: float) -> None:
        self.values[field] = float(value)

    def add(self, field: Field, amount: float) -> None:
        self.values[field] += amount

    def is_set(self, flag: Field) -> bool:
        return self.values[flag] != 0

    def count_down(self, timer: Field) -> bool:
        """Takes one tick off a timer, and says whether that ended it."""
        left = self.values[timer]
        if left > 0:
            self.values[timer] = max(0.0, left - 1)
        return 0 < left <= 1

    def x(self, vector: Field = POSITION) -> float:
        return self.values[vector]

    def y(self, vector: Field = POSITION) -> float:
        return self.values[vector + 1]

    def z(self, vector: Field = POSITION) -> float:
        return self.values[vector + 2]

    def set_vector(self, vector: Field, x: float, y: float, z: float) -> None:
        self.values[vector] = x
        self.values[vector + 1] = y
        self.values[vector + 2] = z

    def move(self, x: float, y: float, z: float) -> None:
        self.values[0] += x
        self.values[1] += y
        self.values[2] += z


class Controls(NamedTuple):
    """What a player holds on one tick."""

    stick_x: float
    """East for a walker, the wheel for a driver."""
    stick_z: float
    """North for a walker, the throttle for a driver."""
    heading: float
    """The direction of the stick, in radians from +z towards +x."""
    inputs: list[float]
    timed: Sequence[dict[str, Any]] = ()

    @property
    def moving(self) -> bool:
        return self.stick_x != 0 or self.stick_z != 0

    def held(self, button: Input) -> bool:
        return self.inputs[button] != 0

    def changes(self, button: Input) -> list[tuple[bool, float]]:
        """Each time that a timed button changed in this tick: whether it went down,
        and how far into the tick."""
        own = [change for change in self.timed if change["input"] == button]
        return [(change["down"], change["fraction"]) for change in own]

    def value(self, axis_or_angle: Input) -> float:
        return self.inputs[axis_or_angle]
