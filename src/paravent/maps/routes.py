"""Ways across a map, round its walls and over its rough ground."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise, product
from typing import NamedTuple

from paravent.maps.layout import Layout
from paravent.maps.memo import bounded_cache
from paravent.maps.squares import Space, Square, steps_between
from paravent.maps.steps import DIRECTIONS, steps

Squares = frozenset[Square]


class Route(NamedTuple):
    cost: int
    squares: tuple[Square, ...]  # from the start to the end, both included
    second_diagonal: bool = False  # whether the next diagonal would cost double


class Ground(NamedTuple):
    """A map as it is to one mover, whose squares here are those of its top left corner."""

    layout: Layout
    rough: Squares = frozenset()
    foes: Squares = frozenset()  # every square that they take
    side: int = 1
    squeezed_side: int = 0  # the side that it shrinks to where it does not fit, at double cost; 0 if it cannot
    avoided: Squares = frozenset()  # corners that it does not step on

    def holds(self, corner: Square) -> bool:
        """Whether it may stop there, foes aside. It stays squeezed only where there is no room to stand whole."""
        if self._fits(corner, self.side):
            return True
        if not (self.squeezed_side and self._fits(corner, self.squeezed_side)):
            return False
        slack = product(range(self.side - self.squeezed_side + 1), repeat=2)
        return not any(self._fits(Square(corner.x - dx, corner.y - dy), self.side) for dx, dy in slack)

    def space_at(self, corner: Square) -> Space:
        squeezed = self.squeezed_side and not self._fits(corner, self.side)
        return Space(corner, self.squeezed_side if squeezed else self.side)

    def within(self, squares: Squares) -> Squares:
        """The corners from which all of its space is among them."""
        if self.side == 1:
            return squares
        return frozenset(each for each in squares if squares.issuperset(self.space_at(each).squares()))

    def allows(self, here: Square, there: Square) -> bool:
        if there in self.avoided or not self.foes.isdisjoint(self.space_at(there).squares()):
            return False
        return self._passes(here, there, self.side) or self.squeezes(here, there)

    def squeezes(self, here: Square, there: Square) -> bool:
        """Whether that step can be taken, but only by squeezing."""
        narrow = self.squeezed_side
        return bool(narrow) and not self._passes(here, there, self.side) and self._passes(here, there, narrow)

    def is_rough(self, corner: Square) -> bool:
        return not self.rough.isdisjoint(self.space_at(corner).squares())

    def hindrances(self, here: Square, there: Square) -> int:
        """How many times the cost of that step is doubled."""
        return self.is_rough(there) + self.squeezes(here, there)

    def routes(
        self, start: Square, budget: int, dangers: Squares = frozenset(), *, second_diagonal: bool = False
    ) -> Mapping[Square, Route]:
        """The cheapest way to each square within the budget; of equal ones, that which leaves the fewest dangers."""
        return _routes(*self, start, budget, dangers, second_diagonal, None)

    def route(
        self, start: Square, end: Square, budget: int, dangers: Squares = frozenset(), *, second_diagonal: bool = False
    ) -> Route | None:
        """The one that `routes` gives, without looking for the others."""
        if end != start and not (self.holds(end) and self.foes.isdisjoint(self.space_at(end).squares())):
            return None
        return _routes(*self, start, budget, dangers, second_diagonal, end).get(end)

    def walked(self, squares: Sequence[Square], *, second_diagonal: bool = False) -> Route:
        """As much of a planned way as can be followed, and what that costs."""
        cost, taken = 0, 1
        for here, there in pairwise(squares):
            if not self.allows(here, there):
                break
            step, second_diagonal = _step(
                here.x != there.x and here.y != there.y, self.hindrances(here, there), second_diagonal
            )
            cost, taken = cost + step, taken + 1
        return Route(cost, tuple(squares[:taken]), second_diagonal)

    def _fits(self, corner: Square, side: int) -> bool:
        return self._inside(corner) and bool(steps(self.layout, side)[0][self._index(corner)])

    def _passes(self, here: Square, there: Square, side: int) -> bool:
        step = there.x - here.x, there.y - here.y
        if not (step in DIRECTIONS and self._inside(here)):
            return False
        return bool(steps(self.layout, side)[1][self._index(here)] >> DIRECTIONS.index(step) & 1)

    def _inside(self, square: Square) -> bool:
        return 0 <= square.x < self.layout.width and 0 <= square.y < self.layout.height

    def _index(self, square: Square) -> int:
        return square.x * self.layout.height + square.y

    def _over(self, squares: Iterable[Square], side: int) -> set[int]:
        """The corners from which a space of that side takes any of them."""
        corners = (Square(x - dx, y - dy) for x, y in squares for dx, dy in product(range(side), repeat=2))
        return {self._index(corner) for corner in corners if self._inside(corner)}

    def _taking(self, squares: Squares) -> set[int]:
        """The corners from which its own space, whole or squeezed, takes any of them."""
        whole = self._over(squares, self.side)
        if not self.squeezed_side:
            return whole
        fits = steps(self.layout, self.side)[0]
        return {index for index in whole if fits[index]} | self._over(squares, self.squeezed_side)


def _step(diagonal: bool, hindrances: int, second: bool) -> tuple[int, bool]:
    """Its cost, and whether the next diagonal is then the second."""
    if hindrances:
        return (2 + diagonal) * hindrances, second
    return (1 + (diagonal and second), second ^ diagonal)


_STEPS = [
    [[_step(diagonal, hindrances, second) for hindrances in range(3)] for diagonal in (False, True)]
    for second in (False, True)
]
# The least that the whole way can cost, the dangers left, the squares so far, their cost, and the second diagonal.
_Way = tuple[int, int, tuple[int, ...], int, bool]


@bounded_cache(32, lambda routes: 2_000 + sum(250 + 8 * len(route.squares) for route in routes.values()))
def _routes(
    layout: Layout,
    rough: Squares,
    foes: Squares,
    side: int,
    squeezed_side: int,
    avoided: Squares,
    start: Square,
    budget: int,
    dangers: Squares,
    second: bool,
    end: Square | None,
) -> Mapping[Square, Route]:
    if not layout.cells.touches(start):
        return {start: Route(0, (start,), second)}
    best: dict[int, tuple[int, int, bool, tuple[int, ...]]] = {}
    goal = end.x * layout.height + end.y if end else -1
    ground = Ground(layout, rough, foes, side, squeezed_side, avoided)
    for least, risks, path, cost, odd in _search(ground, start, budget, dangers, second, end):
        if goal in best and (least, risks, True) > best[goal][:3]:
            break
        best[path[-1]] = min(best.get(path[-1], way := (cost, risks, odd, path)), way)
    square = {index: Square(*divmod(index, layout.height)) for index in best}
    return {
        square[index]: Route(cost, tuple(map(square.__getitem__, path)), odd)
        for index, (cost, _, odd, path) in best.items()
        if goal in (-1, index) and (not (squeezed_side and cost) or ground.holds(square[index]))
    }


def _search(
    ground: Ground, start: Square, budget: int, dangers: Squares, second: bool, end: Square | None
) -> Iterator[_Way]:
    """The best way to each square with each count of diagonals, most promising first (A*, or Dijkstra with no end)."""
    height, allowed = ground.layout.height, steps(ground.layout, ground.side)[1]
    squeezing = steps(ground.layout, ground.squeezed_side or ground.side)[1]
    rough, barred = ground._taking(ground.rough), ground._taking(ground.foes) | ground._over(ground.avoided, 1)
    risky = ground._over(dangers, 1)
    moves = [(1 << way, dx * height + dy, bool(dx and dy)) for way, (dx, dy) in enumerate(DIRECTIONS)]
    queue: list[_Way] = [(0, 0, (ground._index(start),), 0, second)]
    settled: set[int] = set()
    cheapest: dict[int, int] = {}
    while queue:
        _, risks, path, cost, odd = way = heappop(queue)
        if 2 * (here := path[-1]) + odd in settled:
            continue
        settled.add(2 * here + odd)
        yield way
        risks += here in risky
        freely, at_all = allowed[here], allowed[here] | squeezing[here]
        for bit, offset, diagonal in moves:
            if at_all & bit and (there := here + offset) not in barred:
                step, then = _STEPS[odd][diagonal][(there in rough) + (not freely & bit)]
                if (state := 2 * there + then) not in settled and (total := cost + step) <= cheapest.get(state, budget):
                    cheapest[state] = total
                    if (least := total + _still_to_go(divmod(there, height), end, then) if end else total) <= budget:
                        heappush(queue, (least, risks, (*path, there), total, then))


def _still_to_go(square: tuple[int, int], end: Square, second: bool) -> int:
    across, down = abs(square[0] - end.x), abs(square[1] - end.y)
    return across + (down + second) // 2 if across > down else down + (across + second) // 2


def straight_line(start: Square, end: Square) -> tuple[Square, ...]:
    steps = max(steps_between(start, end), 1)

    def along(origin: int, goal: int, step: int) -> int:
        return origin + (2 * step * (goal - origin) + steps) // (2 * steps)

    return tuple(Square(along(start.x, end.x, step), along(start.y, end.y, step)) for step in range(steps + 1))
