"""Exact distributions, as whole-number weights over one denominator."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm

from paravent.dice.formula import Number, simplest

_MOST_OUTCOMES = 100_000


class OverBudget(Exception):
    """Counting every outcome would take too long; the caller may simulate instead."""


class Budget:
    def __init__(self, steps: int) -> None:
        self._left = steps

    def spend(self, steps: int, bits: int = 0) -> None:
        """Called before the work. Arithmetic on numbers of many `bits` costs more."""
        self._left -= steps * (1 + bits // 1_000)
        if self._left < 0:
            raise OverBudget


@dataclass(frozen=True)
class Distribution:
    """The weights fall short of the denominator by what was cut from exploding dice."""

    weights: dict[Number, int]
    denominator: int

    @classmethod
    def certain(cls, value: Number) -> Distribution:
        return cls({value: 1}, 1)

    @classmethod
    def of(cls, weights: Iterable[tuple[Number, int]], denominator: int) -> Distribution:
        merged: dict[Number, int] = defaultdict(int)
        for value, weight in weights:
            merged[value] += weight
            if len(merged) > _MOST_OUTCOMES:
                raise OverBudget
        return cls({simplest(value): weight for value, weight in merged.items() if weight}, denominator)

    @classmethod
    def mixture(cls, parts: list[tuple[Distribution, int]], denominator: int, budget: Budget) -> Distribution:
        common = lcm(*(part.denominator for part, _ in parts))
        budget.spend(sum(len(part.weights) * part.cost for part, _ in parts), 4 * common.bit_length())
        scaled = [(part, share * (common // part.denominator)) for part, share in parts]
        weights = ((value, weight * scale) for part, scale in scaled for value, weight in part.weights.items())
        return cls.of(weights, denominator * common)

    @property
    def unresolved(self) -> Fraction:
        return 1 - Fraction(sum(self.weights.values()), self.denominator)

    @cached_property
    def cost(self) -> int:
        """Budget steps to handle one value. Long numbers are slow to add, to hash and to print."""
        if any(max(abs(value.numerator), value.denominator) >> 60 for value in self.weights):
            return 1_000
        return 1 if all(isinstance(value, int) for value in self.weights) else 25

    def map(self, function: Callable[[Number], Number]) -> Distribution:
        return self.of(((function(value), weight) for value, weight in self.weights.items()), self.denominator)

    def plus(self, amount: int, budget: Budget) -> Distribution:
        budget.spend(2 * len(self.weights) * self.cost, 4 * self.denominator.bit_length())
        return Distribution({value + amount: weight for value, weight in self.weights.items()}, self.denominator)

    def combine(
        self, other: Distribution, function: Callable[[Number, Number], Number], budget: Budget
    ) -> Distribution:
        denominator = self.denominator * other.denominator
        steps = (len(self.weights) * len(other.weights) + len(self.weights)) * max(self.cost, other.cost)
        budget.spend(steps, 4 * denominator.bit_length())
        pairs = ((function(a, b), p * q) for a, p in self.weights.items() for b, q in other.weights.items())
        return self.of(pairs, denominator)

    def times(self, count: int, budget: Budget) -> Distribution:
        """The sum of `count` independent draws, as a power of the polynomial of weights."""
        if count <= 1:
            return self if count else self.certain(0)
        cost = self.cost
        budget.spend(len(self.weights) * cost)
        low = min(self.weights)
        unit = lcm(*((value - low).denominator for value in self.weights))
        terms = sorted((int((value - low) * unit), weight) for value, weight in self.weights.items())
        length = terms[-1][0] * count + 1
        if length > _MOST_OUTCOMES:
            raise OverBudget
        budget.spend(length * (cost - 1))
        bits = self.denominator.bit_length() * count
        if terms == [(degree, 1) for degree in range(len(terms))]:
            budget.spend(2 * length, bits)
            weights = _uniform_power(len(terms), count)
        else:
            budget.spend(length * len(terms), bits)
            weights = _power(terms, count)
        step: Number = 1 if unit == 1 else Fraction(1, unit)
        start = low * count
        return Distribution({start + k * step: w for k, w in enumerate(weights) if w}, self.denominator**count)

    def ranked(self, size: int, kept: range, score: Callable[[int], int], budget: Budget) -> Distribution:
        """The total score of the `kept` ranks among `size` such dice, the highest first."""
        denominator = self.denominator**size
        if not kept:
            return self.certain(0)
        totals: dict[Number, int] = defaultdict(int)
        placed: dict[int, dict[int, int]] = {0: {0: 1}}  # dice ranked so far -> their score -> weight
        lower, bits = self.denominator, denominator.bit_length()
        for face, weight in sorted(self.weights.items(), reverse=True):
            lower -= weight
            points = score(int(face))
            following: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
            for count, scores in placed.items():
                free, wanted = size - count, kept.stop - count
                budget.spend((wanted + 1) * (len(scores) + 4) if lower else len(scores), 4 * bits)
                budget.spend(bits // 200, bits)  # two powers, each about the square of its length
                filling = (weight + lower) ** free  # the ways that fill every kept rank
                ways, with_the_rest = 1, lower**free  # for `showing` dice on this face, alone and with the others lower
                for showing in range(wanted if lower else 0):
                    filling -= with_the_rest
                    gain = points * max(0, count + showing - max(count, kept.start))
                    after = following[count + showing]
                    for total, before in scores.items():
                        after[total + gain] += before * ways
                    ways = ways * (free - showing) * weight // (showing + 1)
                    with_the_rest = with_the_rest * (free - showing) * weight // ((showing + 1) * lower)
                gain = points * (kept.stop - max(count, kept.start))
                for total, before in scores.items():
                    totals[total + gain] += before * filling
            placed = following
        return self.of(totals.items(), denominator)


def _power(terms: list[tuple[int, int]], count: int) -> list[int]:
    """Q = P^n satisfies P Q' = n P' Q, which gives each coefficient from those before it."""
    (_, constant), *others = terms
    power = [constant**count]
    for k in range(1, terms[-1][0] * count + 1):
        total = sum((degree * (count + 1) - k) * weight * power[k - degree] for degree, weight in others if degree <= k)
        power.append(total // (k * constant))
    return power


def _uniform_power(sides: int, count: int) -> list[int]:
    """The same identity for P = (1 - x^sides) / (1 - x) leaves three terms, and the result is symmetric."""
    length = (sides - 1) * count + 1
    padded = [0] * sides + [1]
    for k in range(1, (length + 1) // 2):
        total = (
            (k - 1 + count) * padded[-1]
            + (k - sides - count * sides) * padded[-sides]
            + (count * (sides - 1) + sides + 1 - k) * padded[-sides - 1]
        )
        padded.append(total // k)
    half = padded[sides:]
    return half + half[: length // 2][::-1]
