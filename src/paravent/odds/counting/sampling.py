"""Dice for simulating: a chance function is counted once, then drawn from in one go, and no face is kept."""

from bisect import bisect
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any

from paravent.dice.chance import Args, Dice, T, Tray
from paravent.dice.distribution import OverBudget
from paravent.dice.faces import Die
from paravent.dice.formula import Formula
from paravent.odds.counting.branching import Choices, results_of, totals_of

Table = tuple[tuple[Any, ...], list[float]]


def _table(choices: Choices) -> Table:
    """What exploding dice have lost past their cut falls to the last value."""
    values, chances = zip(*choices, strict=True)
    return values, list(accumulate(chances[:-1]))


@lru_cache(maxsize=1_024)
def _totals(formula: Formula) -> Table:
    return _table(totals_of(formula))


@lru_cache(maxsize=4_096)
def _results(function: Callable[..., Any], args: tuple[Any, ...]) -> Table | None:
    try:
        return _table(results_of(function, args))
    except OverBudget:
        return None


class Drawing(Dice):
    """The seed is fixed, so that the same question always gets the same answer."""

    def __init__(self, seed: int = 0) -> None:
        self.random = Random(seed)

    def pick(self, choices: Choices) -> Any:
        values, bounds = _table(choices)
        return values[bisect(bounds, self.random.random())]

    def roll(self, formula: Formula, tray: Tray) -> int:
        totals, bounds = _totals(formula)
        total: int = totals[bisect(bounds, self.random.random())]
        return total

    def faces(self, count: int, die: Die, tray: Tray) -> tuple[int, ...]:
        return tuple(sorted(self.random.choices(die.faces, k=count)))

    def chance(self, function: Callable[[Dice, *Args], T], *args: *Args) -> T:
        table = _results(function, args)
        return table[0][bisect(table[1], self.random.random())] if table else function(self, *args)
