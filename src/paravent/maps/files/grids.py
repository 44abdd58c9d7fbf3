"""Where a map's squares lie on its picture."""

import re
from typing import NamedTuple

from paravent.maps.squares import is_map_size

Size = tuple[int, int]

_USUAL_SQUARES = (140, 100, 70, 128, 150, 200, 256, 300, 72, 50)  # pixels, as map makers export them
_USUAL_COUNT = 30  # squares on the longer side
_SIZE_IN_NAME = re.compile(r"(?<!\d)(\d{1,3})\s*[x×]\s*(\d{1,3})(?!\d)", re.IGNORECASE)


class Grid(NamedTuple):
    """The squares, and the rectangle of pixels that they cover, which may go past the picture's edges."""

    columns: int
    rows: int
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def stretched(cls, columns: int, rows: int, picture: Size) -> "Grid":
        return cls(columns, rows, 0, 0, *picture)

    @property
    def square(self) -> float:
        """Its shorter side, in pixels."""
        return min(self.width / self.columns, self.height / self.rows)

    def scaled(self, across: float, down: float) -> "Grid":
        pixels = self.left * across, self.top * down, self.width * across, self.height * down
        return Grid(self.columns, self.rows, *map(round, pixels))

    def across(self, column: int) -> tuple[int, int]:
        return _span(self.left, self.width / self.columns, column)

    def down(self, row: int) -> tuple[int, int]:
        return _span(self.top, self.height / self.rows, row)


def _span(start: int, step: float, index: int) -> tuple[int, int]:
    """A square takes at least one pixel."""
    first = start + round(index * step)
    return first, max(start + round((index + 1) * step), first + 1)


def grid_in_name(name: str, picture: Size) -> Grid | None:
    """Such as "Crypt 30x20", in either order, if the picture has those proportions."""
    for found in _SIZE_IN_NAME.findall(name):
        for columns, rows in (map(int, found), map(int, reversed(found))):
            if is_map_size(columns, rows) and abs(picture[0] * rows / (picture[1] * columns) - 1) < 0.03:
                return Grid.stretched(columns, rows, picture)
    return None


def likely_grid(picture: Size) -> Grid:
    width, height = picture
    for side in _USUAL_SQUARES:
        if not (width % side or height % side) and is_map_size(width // side, height // side):
            return Grid.stretched(width // side, height // side, picture)
    square = max(picture) / _USUAL_COUNT
    columns, rows = (max(round(length / square), 2) for length in picture)
    return Grid(columns, rows, 0, 0, max(round(columns * square), 1), max(round(rows * square), 1))
