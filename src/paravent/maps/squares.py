"""The squares of a grid, their names, and the distances between them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from string import ascii_uppercase, digits
from typing import NamedTuple

MOST_SQUARES = 100  # across, and down

Point = tuple[float, float]
# Just inside their square, so that a line neither slips between two walls nor catches on one beside it.
_CORNERS = tuple(product((0.01, 0.99), repeat=2))


def column_name(x: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, last = divmod(x, 26)
    return (column_name(before - 1) if before > 0 else "") + ascii_uppercase[last]


def _column(letters: str) -> int:
    return ord(letters[-1]) - ord("A") + (26 * (_column(letters[:-1]) + 1) if letters[:-1] else 0)


def is_square_name(text: str) -> bool:
    """Whether the largest map has a square of that name."""
    return bool(re.fullmatch("[A-Z]{1,2}[1-9][0-9]{0,2}", text)) and max(Square.named(text)) < MOST_SQUARES


def is_map_size(columns: int, rows: int) -> bool:
    return 2 <= columns <= MOST_SQUARES and 2 <= rows <= MOST_SQUARES


class Square(NamedTuple):
    x: int
    y: int

    @staticmethod
    @lru_cache(maxsize=MOST_SQUARES**2)
    def named(name: str) -> "Square":
        letters = name.rstrip(digits)
        return Square(_column(letters), int(name[len(letters) :]) - 1)

    @property
    def name(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def around(self) -> Iterator["Square"]:
        return (Square(self.x + dx, self.y + dy) for dx, dy in product((0, -1, 1), repeat=2) if dx or dy)

    def corners(self) -> list[Point]:
        return [(self.x + dx, self.y + dy) for dx, dy in _CORNERS]

    @property
    def centre(self) -> Point:
        return self.x + 0.5, self.y + 0.5


class Space(NamedTuple):
    """The squares that a creature takes, from the top left one."""

    corner: Square
    side: int = 1

    def squares(self) -> list[Square]:
        if self.side == 1:
            return [self.corner]
        x, y = self.corner
        return [Square(x + dx, y + dy) for dx, dy in product(range(self.side), repeat=2)]

    def around(self) -> list[Square]:
        wider = Space(Square(self.corner.x - 1, self.corner.y - 1), self.side + 2)
        return [square for square in wider.squares() if not self.holds(square)]

    def holds(self, square: Square) -> bool:
        return 0 <= square.x - self.corner.x < self.side and 0 <= square.y - self.corner.y < self.side

    def overlaps(self, other: "Place") -> bool:
        return _apart(self, other) == (0, 0)

    @property
    def centre(self) -> Point:
        return self.corner.x + self.side / 2, self.corner.y + self.side / 2


Place = Square | Space


def space_of(place: Place) -> Space:
    return place if isinstance(place, Space) else Space(place)


def _apart(one: Place, other: Place) -> tuple[int, int]:
    """Across and down, between their nearest squares."""
    ((ax, ay), a_side), ((bx, by), b_side) = space_of(one), space_of(other)
    return _gap(ax, a_side, bx, b_side), _gap(ay, a_side, by, b_side)


def _gap(a: int, a_side: int, b: int, b_side: int) -> int:
    gap = a - b - b_side + 1 if a > b else b - a - a_side + 1
    return gap if gap > 0 else 0


def distance(one: Place, other: Place) -> int:
    """Every second diagonal counts double."""
    across, down = _apart(one, other)
    return max(across, down) + min(across, down) // 2


def steps_between(one: Place, other: Place) -> int:
    """Every diagonal counts once."""
    return max(_apart(one, other))


def within_reach(one: Place, other: Place, reach: int) -> bool:
    return steps_between(one, other) <= reach
