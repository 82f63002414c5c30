"""The scenario's walls. The arithmetic is the Java class's, in the same order."""

from .state import State


class Walls:
    """Each wall is x, z, a unit direction and a length."""

    def __init__(self, walls: list[list[float]]) -> None:
        self._walls = walls

    def reach(self, body: State, dx: float, dz: float, margin: float) -> float:
        """The share of a straight move, from 0 to 1, made before a wall stops it."""
        return self._first(body, dx, dz, margin)[0]

    def slide(self, body: State, dx: float, dz: float, margin: float) -> bool:
        """Moves a body along the first wall that it meets. Says whether it met one."""
        share, met = self._first(body, dx, dz, margin)
        body.move(dx * share, 0, dz * share)
        if met is None:
            return False
        along_x, along_z = met[2:4]
        rest = (dx * along_x + dz * along_z) * (1 - share)
        rest *= self.reach(body, rest * along_x, rest * along_z, margin)
        body.move(rest * along_x, 0, rest * along_z)
        return True

    def _first(
        self, body: State, dx: float, dz: float, margin: float
    ) -> tuple[float, list[float] | None]:
        share, met = 1.0, None
        for wall in self._walls:
            x, z, along_x, along_z, length = wall
            side = (body.x() - x) * along_z - (body.z() - z) * along_x
            approach = ((side < 0) - (side > 0)) * (dx * along_z - dz * along_x)
            if approach <= 1e-12 or abs(side) - approach >= margin:
                continue
            reach = max(0, abs(side) - margin) / approach
            along = (body.x() - x) * along_x + (body.z() - z) * along_z
            speed = dx * along_x + dz * along_z
            ends = along + speed * reach, along + speed * min(1, abs(side) / approach)
            if reach < share and max(ends) >= 0 and min(ends) <= length:
                share, met = reach, wall
        return share, met
