"""Which way to go across a whole map. It counts steps and not their cost, which is far quicker than a route."""

from functools import lru_cache

import numpy as np

from paravent.maps.routes import Ground
from paravent.maps.squares import Square
from paravent.maps.steps import DIRECTIONS, steps

_STRAIGHT_FIRST = sorted(range(len(DIRECTIONS)), key=lambda way: all(DIRECTIONS[way]))


class Ways:
    """A set of squares is a number with a bit for each, so that one shift takes a step from all of them."""

    def __init__(self, ground: Ground) -> None:
        self._height = height = ground.layout.height
        allowed = np.frombuffer(steps(ground.layout, ground.squeezed_side or ground.side)[1], dtype=np.uint8)
        avoided = sum(1 << self._index(square) for square in ground.avoided)
        self._moves = []  # how far the bit goes, and the squares from which it may
        for way in _STRAIGHT_FIRST:
            (dx, dy), bits = DIRECTIONS[way], np.packbits(allowed >> way & 1, bitorder="little").tobytes()
            self._moves.append((dx * height + dy, int.from_bytes(bits, "little") & ~avoided))
        self._rings = lru_cache(maxsize=512)(self._rings_around)

    def length(self, start: Square, end: Square) -> int | None:
        """In steps; None if there is no way."""
        goal = 1 << self._index(end)
        return next((count for count, ring in enumerate(self._rings(start)) if ring & goal), None)

    def way(self, start: Square, end: Square) -> list[Square]:
        """From the start to the end, both included; empty if there is none."""
        if (length := self.length(start, end)) is None:
            return []
        found = [self._index(end)]
        for ring in reversed(self._rings(start)[:length]):
            before = ((found[-1] - offset, origins) for offset, origins in self._moves)
            found.append(next(at for at, origins in before if at >= 0 and (ring & origins) >> at & 1))
        return [Square(*divmod(index, self._height)) for index in reversed(found)]

    def _rings_around(self, start: Square) -> list[int]:
        """The squares at no step from it, at one, at two and so on."""
        rings: list[int] = []
        ring = met = 1 << self._index(start)
        while ring:
            rings.append(ring)
            further = 0
            for offset, origins in self._moves:
                further |= (ring & origins) << offset if offset > 0 else (ring & origins) >> -offset
            ring = further & ~met
            met |= ring
        return rings

    def _index(self, square: Square) -> int:
        return square.x * self._height + square.y
