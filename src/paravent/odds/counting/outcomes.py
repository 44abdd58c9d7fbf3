"""An answer about odds, exact or simulated."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from random import Random
from typing import Any

from paravent.dice.chance import FREE_ROLL, Roller
from paravent.dice.counting import distribution
from paravent.dice.distribution import OverBudget
from paravent.dice.faces import FaceSource, RandomFaces
from paravent.dice.formula import Formula
from paravent.text.message import Refusal

_SIMULATED_WORK = 1_000_000  # in dice drawn, or what takes as long
_TRIALS = 20  # samples for each trial roll
_LONGEST_FRACTION = 4_000  # bits
_ALL_FRACTIONS = 16_000_000  # bits, some 10 MB once printed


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
    if denominator.bit_length() > min(_LONGEST_FRACTION, _ALL_FRACTIONS // len(weights)):
        return Odds({value: weight / denominator for value, weight in weights.items()}, float(exact.unresolved))
    return Odds({value: Fraction(weight, denominator) for value, weight in weights.items()}, exact.unresolved)


def _simulate_formula(formula: Formula) -> Odds:
    """A few trial rolls tell how many samples the work allows. Timing them would make the answer vary."""
    faces, trials, work = RandomFaces(Random(1)), 0, 0
    while work < _SIMULATED_WORK // _TRIALS:
        roller = Roller(faces)
        _, working = roller.show(formula, FREE_ROLL)
        work += sum(5 + len(part if isinstance(part, str) else part.notation) for part in working)
        work += sum(4 + len(throw.faces) for throw in roller.throws)
        trials += 1
    if work > 3 * _SIMULATED_WORK // _TRIALS:
        raise Refusal("odds.too-heavy")
    return simulate(lambda faces: Roller(faces).show(formula, FREE_ROLL)[0], _TRIALS * trials)
