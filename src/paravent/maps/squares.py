"""The squares of a map, and their names."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, StringConstraints

from paravent.text.message import message

Point = tuple[float, float]
MAP_ID = "map"
COLUMNS, ROWS = 26, 40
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


def _square_name(text: str) -> str:
    name = text.strip().upper()
    if name and not (re.fullmatch("[A-Z][1-9][0-9]?", name) and int(name[1:]) <= ROWS):
        raise ValueError(message("cyber.refused.not-a-square", text=text))
    return name


SquareName = Annotated[str, StringConstraints(max_length=8), AfterValidator(_square_name)]
