"""The geometry of a square grid. It knows walls and squares, and nothing of who stands there."""

from collections.abc import Collection
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from paravent.maps.squares import Point, Square


def distance(one: Square, other: Square) -> int:
    """Every second diagonal counts double."""
    across, down = abs(one.x - other.x), abs(one.y - other.y)
    return max(across, down) + min(across, down) // 2


def within_reach(one: Square, other: Square, reach: int) -> bool:
    return max(abs(one.x - other.x), abs(one.y - other.y)) <= reach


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


class Route(NamedTuple):
    cost: int
    squares: tuple[Square, ...]  # from the start to the end, both included


class Ground(NamedTuple):
    width: int
    height: int
    walls: frozenset[Square]
    rough: frozenset[Square]
    foes: frozenset[Square] = frozenset()

    def holds(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height and square not in self.walls

    def allows(self, here: Square, there: Square) -> bool:
        past_a_corner = Square(here.x, there.y) in self.walls or Square(there.x, here.y) in self.walls
        return self.holds(there) and there not in self.foes and not past_a_corner

    def routes(self, start: Square, budget: int, dangers: Collection[Square] = ()) -> dict[Square, Route]:
        """The cheapest way to each square within the budget; of equal ones, that which leaves the fewest dangers."""
        found: dict[Square, Route] = {}
        seen: set[tuple[Square, bool]] = set()
        queue: list[tuple[int, int, bool, tuple[Square, ...]]] = [(0, 0, False, (start,))]
        while queue:
            cost, risks, odd, path = heappop(queue)
            if (here := path[-1], odd) in seen:
                continue
            seen.add((here, odd))
            found.setdefault(here, Route(cost, path))
            for there in here.around():
                diagonal, rough = there.x != here.x and there.y != here.y, there in self.rough
                step = 2 + diagonal if rough else 1 + (diagonal and odd)
                if cost + step <= budget and self.allows(here, there):
                    heappush(
                        queue, (cost + step, risks + (here in dangers), odd ^ (diagonal and not rough), (*path, there))
                    )
        return found


def straight_line(start: Square, end: Square) -> tuple[Square, ...]:
    steps = max(abs(end.x - start.x), abs(end.y - start.y), 1)

    def along(origin: int, goal: int, step: int) -> int:
        return origin + (2 * step * (goal - origin) + steps) // (2 * steps)

    return tuple(Square(along(start.x, end.x, step), along(start.y, end.y, step)) for step in range(steps + 1))
