"""Ways across a grid, round its walls and over its rough ground."""

from collections.abc import Collection
from heapq import heappop, heappush
from typing import NamedTuple

from paravent.maps.squares import Square, steps_between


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
    steps = max(steps_between(start, end), 1)

    def along(origin: int, goal: int, step: int) -> int:
        return origin + (2 * step * (goal - origin) + steps) // (2 * steps)

    return tuple(Square(along(start.x, end.x, step), along(start.y, end.y, step)) for step in range(steps + 1))
