"""Thin walls made ready for use: found by square, and with their hairline gaps closed."""

from collections.abc import Iterator

import numpy as np

from paravent.maps.lines import Flags, Floats, Indices, cross, cut, dot, middles, nearest_points, ranges
from paravent.maps.memo import WeakKey
from paravent.maps.segments import UNIT

HAIRLINE = 5  # the widest gap at a wall's end that is taken for a slip of the hand
_ROUNDED_GAP = 1.5  # what rounding to whole positions can open between a corner and the wall that it touched
_CROWD = 48  # walls looked at in one square, longest first, so that a heap of them does not cost its square
_BATCH = 2_000
_CORNERS = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])


def _square_keys(points: Floats) -> Indices:
    squares = (points // UNIT).astype(np.intp)
    return squares[..., 0] * 10_000 + squares[..., 1]


class Walls(WeakKey):
    def __init__(self, segments: Floats) -> None:
        self.segments = segments
        owners, pieces = cut(segments, UNIT)
        keys, along = _square_keys(middles(pieces)), segments[:, 2:] - segments[:, :2]
        order = np.lexsort((-dot(along, along)[owners], keys))
        self._keys, self._owners = keys[order], owners[order]
        # As complex numbers, points sort several times faster than as rows.
        ends, counts = np.unique(segments.reshape(-1, 2) @ np.array([1, 1j]), return_counts=True)
        self.ends: Floats = np.column_stack((ends.real, ends.imag))
        self.loose: Flags = counts == 1

    @property
    def nbytes(self) -> int:
        return 2 * self.segments.nbytes + 2 * self._keys.nbytes

    def around(self, points: Floats) -> tuple[Indices, Indices]:
        """Pairs of a point and a wall that may be within a hairline of it."""
        keys = np.sort(_square_keys(points[:, None] + _CORNERS * (HAIRLINE + 1)))
        fresh = np.diff(keys, prepend=keys[:, :1] - 1).ravel() != 0
        first, last = self._keys.searchsorted(keys.ravel()), self._keys.searchsorted(keys.ravel(), side="right")
        asked, found = ranges(first, np.minimum(last - first, _CROWD) * fresh)
        return asked // len(_CORNERS), self._owners[found]


def sealed(walls: Walls, *others: Walls) -> Walls:
    """With short walls across the hairline gaps among them, and between them and the others."""
    pairs = [(walls, walls), *((walls, other) for other in others), *((other, walls) for other in others)]
    bridges = [batch for pair in pairs if len(pair[1].segments) for batch in _bridges(*pair) if len(batch)]
    return Walls(np.vstack((walls.segments, np.unique(np.vstack(bridges), axis=0)))) if bridges else walls


def _bridges(source: Walls, target: Walls) -> Iterator[Floats]:
    for start in range(0, len(source.ends), _BATCH):
        asked, found = target.around(source.ends[start : start + _BATCH])
        ends, walls = source.ends[start + asked], target.segments[found]
        feet = nearest_points(walls, ends)
        gaps = np.hypot(*(feet - ends).T)
        hairline = (gaps > 1e-9) & (gaps <= np.where(source.loose[start + asked], HAIRLINE, _ROUNDED_GAP))
        yield np.hstack((ends[hairline], _landings(ends[hairline], feet[hairline], walls[hairline])))


def _landings(ends: Floats, feet: Floats, walls: Floats) -> Floats:
    """For each end, a whole position on its wall or just past it."""
    along = walls[:, 2:] - walls[:, :2]
    onward = along[:, ::-1] * (1, -1) * cross(along, ends - walls[:, :2])[:, None]
    landings = np.where(onward > 0, np.ceil(feet - 1e-9), np.floor(feet + 1e-9))
    for tip in (walls[:, :2], walls[:, 2:]):
        landings = np.where((np.hypot(*(feet - tip).T) < _ROUNDED_GAP)[:, None], tip, landings)
    return landings
