"""Dice that make a function take each of its paths in turn."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any, TypeAlias, TypeVar

from paravent.dice.chance import Args, Dice, Interruption, T, Tray, V
from paravent.dice.counting import CUT, distribution
from paravent.dice.distribution import Budget, OverBudget
from paravent.dice.faces import Die
from paravent.dice.formula import Formula

R = TypeVar("R")
Choices: TypeAlias = tuple[tuple[Any, float], ...]

_NEGLIGIBLE = 1 / CUT
_PATHS_PER_CHANCE_FUNCTION = 100_000


class _Negligible(Interruption):
    """The path is too unlikely to follow, as the rerolls of a tie that goes on."""


class TooManyPaths(OverBudget, Interruption):
    pass


def paths(function: Callable[..., R], budget: Budget, args: tuple[Any, ...] = ()) -> Iterator[tuple[R, float]]:
    """Runs the function once per path through its rolls, and gives each result with its probability."""
    dice = _Branching()
    forks, taken, spend = dice.forks, dice.taken, budget.spend
    while True:
        spend(1)
        dice.cursor, dice.probability = 0, 1.0
        try:
            result = function(dice, *args)
        except _Negligible:
            pass
        else:
            yield result, dice.probability
        while forks and taken[-1] + 1 == len(forks[-1]):
            del forks[-1], taken[-1]
        if not forks:
            return
        taken[-1] += 1


class Numbering(dict[Any, int]):
    """Numbers states in the order in which they are met. A loop over `met` also comes to those met on its way."""

    def __init__(self, starts: Iterable[Hashable]) -> None:
        self.met: list[Any] = list(dict.fromkeys(starts))
        self.update((state, number) for number, state in enumerate(self.met))

    def __missing__(self, state: Hashable) -> int:
        number = self[state] = len(self.met)
        self.met.append(state)
        return number


class _Branching(Dice):
    def __init__(self) -> None:
        self.forks: list[Choices] = []
        self.taken: list[int] = []
        self.cursor = 0
        self.probability = 1.0

    def _choose(self, count: Callable[..., Choices], *args: Any) -> Any:
        cursor = self.cursor
        if cursor == len(self.forks):
            if self.probability < _NEGLIGIBLE:
                raise _Negligible
            try:
                self.forks.append(count(*args))
            except OverBudget:
                raise TooManyPaths from None
            self.taken.append(0)
        value, probability = self.forks[cursor][self.taken[cursor]]
        self.cursor = cursor + 1
        self.probability *= probability
        return value

    def roll(self, formula: Formula, tray: Tray) -> int:
        total: int = self._choose(totals_of, formula)
        return total

    def faces(self, count: int, die: Die, tray: Tray) -> tuple[int, ...]:
        faces: tuple[int, ...] = self._choose(_hands, count, die)
        return faces

    def chance(self, function: Callable[[Dice, *Args], T], *args: *Args) -> T:
        result: T = self._choose(results_of, function, args)
        return result

    def repeat(self, count: int, function: Callable[[Dice, *Args], int], *args: *Args) -> int:
        total: int = self._choose(_sums, count, function, args)
        return total

    def judge(self, verdict: Callable[[T], V], function: Callable[[Dice, *Args], T], *args: *Args) -> V:
        result: V = self._choose(_verdicts, verdict, function, args)
        return result


def summed(outcomes: Iterable[tuple[Hashable, float]]) -> Choices:
    """Each outcome once, with all its probability."""
    merged: dict[Hashable, float] = defaultdict(float)
    for value, probability in outcomes:
        merged[value] += probability
    return tuple(merged.items())


@lru_cache(maxsize=1_024)
def totals_of(formula: Formula) -> Choices:
    exact = distribution(formula)
    return summed((math.floor(value), weight / exact.denominator) for value, weight in exact.weights.items())


@lru_cache(maxsize=64)
def _hands(count: int, die: Die) -> Choices:
    Budget(_PATHS_PER_CHANCE_FUNCTION).spend(math.comb(len(die.faces) + count - 1, count))
    orders, rolls = math.factorial(count), len(die.faces) ** count
    hands = combinations_with_replacement(die.faces, count)
    return tuple((hand, orders // math.prod(map(math.factorial, Counter(hand).values())) / rolls) for hand in hands)


@lru_cache(maxsize=4_096)
def results_of(function: Callable[..., Hashable], args: tuple[Any, ...]) -> Choices:
    return summed(paths(function, Budget(_PATHS_PER_CHANCE_FUNCTION), args))


@lru_cache(maxsize=1_024)
def _sums(count: int, function: Callable[..., int], args: tuple[Any, ...]) -> Choices:
    if count <= 1:
        return results_of(function, args) if count == 1 else ((0, 1.0),)
    # One more at a time reuses the shorter sums; halving keeps a long one from overflowing the stack.
    last = 1 if count <= 50 else count // 2
    left, right = _sums(count - last, function, args), _sums(last, function, args)
    Budget(_PATHS_PER_CHANCE_FUNCTION).spend(len(left) * len(right))
    return summed([(a + b, p * q) for a, p in left for b, q in right])


@lru_cache(maxsize=256)
def _in_order(function: Callable[..., Hashable], args: tuple[Any, ...]) -> tuple[tuple[Any, ...], tuple[float, ...]]:
    results, probabilities = zip(*sorted(results_of(function, args)), strict=True)
    return results, probabilities


def _verdicts(verdict: Callable[[Any], Hashable], function: Callable[..., Hashable], args: tuple[Any, ...]) -> Choices:
    results, probabilities = _in_order(function, args)
    choices, start = [], 0
    while start < len(results):
        given = verdict(results[start])
        end = bisect_left(results, x=True, lo=start + 1, key=lambda each: verdict(each) != given)
        choices.append((given, sum(probabilities[start:end])))
        start = end
    return tuple(choices)


def clear_caches() -> None:
    for cached in (totals_of, _hands, results_of, _in_order, _sums, distribution):
        cached.cache_clear()
