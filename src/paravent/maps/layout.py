"""All that stands on a map and stops sight or bodies, as it is at one moment."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from paravent.maps.cells import Cells
from paravent.maps.lines import Floats, as_array
from paravent.maps.memo import WeakKey, bounded_cache
from paravent.maps.segments import UNIT, Segment, merged, unpacked
from paravent.maps.squares import Place, Square, space_of
from paravent.maps.walls import Walls, sealed


class Layout(WeakKey):
    """Made by `layout`, and never changed, so that all that follows from it is cached on its identity."""

    def __init__(
        self,
        width: int,
        height: int,
        solid: "_Solid",
        walls: Walls,
        windows: Walls,
        doors: Walls,
        open_doors: tuple[Segment, ...],
    ) -> None:
        self.width, self.height = width, height
        self.solid, self._faces = solid
        self.walls, self.windows, self.doors = walls, windows, doors
        self.open_doors = open_doors
        self.cells = Cells.rectangle(0, 0, width, height)

    def holds(self, place: Place) -> bool:
        """Whether it is inside the frame and clear of solid squares."""
        (x, y), side = space = space_of(place)
        inside = 0 <= x <= self.width - side and 0 <= y <= self.height - side
        return inside and self.solid.isdisjoint(space.squares())

    @cached_property
    def stops_shots(self) -> Floats:
        """Solid squares aside."""
        return np.vstack((self.walls.segments, self.doors.segments))

    @cached_property
    def stops_blows(self) -> Floats:
        """Solid squares aside."""
        return np.vstack((self.stops_shots, self.windows.segments))

    @cached_property
    def stops_sight(self) -> Floats:
        return np.vstack((self.stops_shots, self._faces))

    @property
    def nbytes(self) -> int:
        walls = sum(4 * each.nbytes for each in (self.walls, self.windows, self.doors))
        return walls + 200 * len(self.solid) + self.cells.nbytes


_Solid = tuple[frozenset[Square], Floats]  # the squares, and their outer faces


def layout(
    width: int,
    height: int,
    walls: str = "",
    windows: str = "",
    solid: tuple[str, ...] = (),
    shut_doors: tuple[Segment, ...] = (),
    open_doors: tuple[Segment, ...] = (),
) -> Layout:
    """Equal arguments give the same object, while it is in use."""
    return _layout(width, height, walls, windows, solid, shut_doors, open_doors)


@bounded_cache(64, lambda made: made.nbytes)
def _layout(
    width: int,
    height: int,
    walls: str,
    windows: str,
    solid: tuple[str, ...],
    shut_doors: tuple[Segment, ...],
    open_doors: tuple[Segment, ...],
) -> Layout:
    fixed = _prepared(walls)
    glazed = _prepared(windows, fixed)
    doors = sealed(Walls(as_array(merged(shut_doors))), fixed, glazed)
    return Layout(width, height, _solid(solid), fixed, glazed, doors, open_doors)


@bounded_cache(32, lambda walls: walls.nbytes)
def _prepared(text: str, *beside: Walls) -> Walls:
    return sealed(Walls(as_array(merged(unpacked(text)))), *beside)


@bounded_cache(16, lambda solid: 200 * len(solid[0]))
def _solid(names: tuple[str, ...]) -> _Solid:
    squares = frozenset(map(Square.named, names))
    return squares, as_array(merged(_faces(squares))) * UNIT


def _faces(solid: frozenset[Square]) -> Iterator[Segment]:
    for x, y in solid:
        for far in (0, 1):
            if (x + 2 * far - 1, y) not in solid:
                yield x + far, y, x + far, y + 1
            if (x, y + 2 * far - 1) not in solid:
                yield x, y + far, x + 1, y + far
