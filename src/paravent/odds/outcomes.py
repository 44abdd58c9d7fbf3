"""An answer about odds, exact or simulated."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from random import Random
from typing import Any

from paravent.dice.chance import Roller
from paravent.dice.counting import distribution
from paravent.dice.distribution import OverBudget
from paravent.dice.faces import FaceSource, RandomFaces
from paravent.dice.formula import Formula
from paravent.text.message import message

_SIMULATED_WORK = 1_000_000  # dice drawn and parts of the formula worked out
_LONGEST_FRACTION = 4_000  # bits


@dataclass(frozen=True)
class Odds:
    outcomes: dict[Any, Fraction | float]
    unresolved: Fraction | float = 0
    samples: int = 0  # none when the outcomes were counted

    @property
    def margin(self) -> float:
        """Of any one probability, 19 times out of 20."""
        return 0.98 / sqrt(self.samples) if self.samples else 0


def simulate(play: Callable[[FaceSource], Hashable], samples: int) -> Odds:
    """The seed is fixed, so that the same question always gets the same answer."""
    faces = RandomFaces(Random(0))
    counts = Counter(play(faces) for _ in range(samples))
    return Odds({outcome: count / samples for outcome, count in counts.items()}, samples=samples)


def odds_of_formula(formula: Formula) -> Odds:
    try:
        exact = distribution(formula)
    except OverBudget:
        return _simulate_formula(formula)
    weights, denominator = exact.weights, exact.denominator
    if denominator.bit_length() > _LONGEST_FRACTION:
        return Odds({value: weight / denominator for value, weight in weights.items()}, float(exact.unresolved))
    return Odds({value: Fraction(weight, denominator) for value, weight in weights.items()}, exact.unresolved)


def _simulate_formula(formula: Formula) -> Odds:
    purpose = message("dice.free-roll")
    trial, samples, work = Roller(RandomFaces(Random(1))), 0, 0
    while work < _SIMULATED_WORK // 20:
        trial.throws.clear()
        work += 10 * len(trial.show(formula, purpose)[1]) + sum(len(throw.faces) for throw in trial.throws)
        samples += 1
    return simulate(lambda faces: Roller(faces).show(formula, purpose)[0], 20 * samples)
