"""The squares of a grid, their names, and the distances between them."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

Point = tuple[float, float]
# Just inside their square, so that a line neither slips between two walls nor catches on one beside it.
_CORNERS = tuple(product((0.01, 0.99), repeat=2))


class Square(NamedTuple):
    x: int
    y: int

    @classmethod
    def named(cls, name: str) -> "Square":
        return cls(ord(name[0]) - ord("A"), int(name[1:]) - 1)

    @property
    def name(self) -> str:
        return f"{chr(ord('A') + self.x)}{self.y + 1}"

    def around(self) -> Iterator["Square"]:
        return (Square(self.x + dx, self.y + dy) for dx, dy in product((0, -1, 1), repeat=2) if dx or dy)

    def corners(self) -> list[Point]:
        return [(self.x + dx, self.y + dy) for dx, dy in _CORNERS]

    @property
    def centre(self) -> Point:
        return self.x + 0.5, self.y + 0.5


def distance(one: Square, other: Square) -> int:
    """Every second diagonal counts double."""
    across, down = abs(one.x - other.x), abs(one.y - other.y)
    return max(across, down) + min(across, down) // 2


def steps_between(one: Square, other: Square) -> int:
    """Every diagonal counts once."""
    return max(abs(one.x - other.x), abs(one.y - other.y))


def within_reach(one: Square, other: Square, reach: int) -> bool:
    return steps_between(one, other) <= reach
