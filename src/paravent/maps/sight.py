"""Lines between squares, and what they cross."""

from collections.abc import Collection
from functools import lru_cache

from paravent.maps.squares import Point, Square


def crosses(start: Point, end: Point, square: Square) -> bool:
    enters, leaves = 0.0, 1.0
    for origin, goal, low in zip(start, end, square, strict=True):
        if origin == goal:
            if not low <= origin <= low + 1:
                return False
            continue
        near, far = sorted(((low - origin) / (goal - origin), (low + 1 - origin) / (goal - origin)))
        enters, leaves = max(enters, near), min(leaves, far)
    return enters <= leaves + 1e-9


def lines_blocked(viewer: Square, target: Square, obstacles: Collection[Square]) -> int:
    """Of the four lines to the target's corners, from the viewer's best corner."""
    (left, right), (top, bottom) = sorted((viewer.x, target.x)), sorted((viewer.y, target.y))
    between = frozenset(o for o in obstacles if left <= o.x <= right and top <= o.y <= bottom)
    return _lines_blocked(viewer, target, between - {viewer, target})


@lru_cache(maxsize=4_096)
def _lines_blocked(viewer: Square, target: Square, between: frozenset[Square]) -> int:
    return min(
        sum(any(crosses(eye, corner, obstacle) for obstacle in between) for corner in target.corners())
        for eye in viewer.corners()
    )


def flank(one: Square, other: Square, target: Square) -> bool:
    """Whether the line between their centres crosses opposite borders of the target's square."""

    def spans(a: Point, b: Point, low: int, side: int) -> bool:
        if not min(a[0], b[0]) < low < low + 1 < max(a[0], b[0]):
            return False
        slope = (b[1] - a[1]) / (b[0] - a[0])
        return all(side - 1e-9 <= a[1] + slope * (edge - a[0]) <= side + 1 + 1e-9 for edge in (low, low + 1))

    a, b = one.centre, other.centre
    return spans(a, b, target.x, target.y) or spans(a[::-1], b[::-1], target.y, target.x)
