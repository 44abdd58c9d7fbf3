"""A parsed roll, as a tree."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from paravent.dice.faces import Die
from paravent.text.message import Refusal

MAX_LENGTH = 1_000
MAX_NESTING = 50
MAX_SIDES = 10_000
MAX_DICE = 10_000

Number: TypeAlias = int | Fraction


class BadFormula(Refusal):
    """It cannot be read, or its dice led it where it cannot go on."""


@dataclass(frozen=True, slots=True)
class Constant:
    value: Number


@dataclass(frozen=True, slots=True)
class Cull:
    """Keeps or drops the highest or the lowest dice."""

    keep: bool
    highest: bool
    count: int


@dataclass(frozen=True, slots=True)
class Pool:
    """Like dice thrown together. Rerolls come first, then explosions, the minimum, culls and counting."""

    notation: str
    count: int
    die: Die
    reroll_once: frozenset[int] = frozenset()
    reroll_always: frozenset[int] = frozenset()
    explodes: bool = False
    minimum: int | None = None
    culls: tuple[Cull, ...] = ()
    successes: frozenset[int] | None = None

    def score(self, face: int) -> int:
        raised = face if self.minimum is None else max(face, self.minimum)
        return raised if self.successes is None else int(raised in self.successes)

    def kept_ranks(self, size: int) -> range:
        """Which of `size` dice count, ranked from the highest."""
        ranks = range(size)
        for cull in self.culls:
            kept = min(cull.count, len(ranks)) if cull.keep else max(len(ranks) - cull.count, 0)
            ranks = ranks[:kept] if cull.keep == cull.highest else ranks[len(ranks) - kept :]
        return ranks


@dataclass(frozen=True, slots=True)
class Chain:
    """Operations of one precedence, flat so that a long sum needs no deep recursion."""

    first: Node
    rest: tuple[tuple[str, Node], ...]


@dataclass(frozen=True, slots=True)
class Call:
    function: str  # a key of FUNCTIONS
    argument: Node


@dataclass(frozen=True, slots=True)
class Repeat:
    times: Node
    each: Node


Node: TypeAlias = Constant | Pool | Chain | Call | Repeat


@dataclass(frozen=True, slots=True)
class Formula:
    text: str
    root: Node = field(compare=False)
    comment: str = field(compare=False)


def simplest(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def _divide(dividend: Number, divisor: Number) -> Number:
    if not divisor:
        raise BadFormula("notation.division-by-zero")
    return Fraction(dividend) / divisor


OPERATORS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": _divide,
}

# Brackets are the function with no name.
FUNCTIONS: dict[str, Callable[[Number], Number]] = {
    "": lambda number: number,
    "−": lambda number: -number,
    "floor": math.floor,
    "ceil": math.ceil,
}


def repetitions(times: Number) -> int:
    if times < 0 or times.denominator != 1:
        raise BadFormula("notation.bad-repeat", times=written(times))
    if times > MAX_DICE:
        raise too_many_dice()
    return int(times)


def too_many_dice() -> BadFormula:
    return BadFormula("notation.too-many-dice", limit=MAX_DICE)


def fewest_dice(node: Node) -> int:
    match node:
        case Constant():
            return 0
        case Pool():
            return node.count
        case Chain():
            return fewest_dice(node.first) + sum(fewest_dice(operand) for _, operand in node.rest)
        case Call():
            return fewest_dice(node.argument)
        case Repeat(Constant(times), each):
            return repetitions(times) * fewest_dice(each)
        case Repeat():
            return fewest_dice(node.times)


def as_json(number: Number) -> int | float | str:
    """The number itself where JSON can hold it exactly, or else a fraction such as "1/3"."""
    if number.denominator == 1:
        return int(number)
    if -(10**15) < number < 10**15 and Fraction(repr(float(number))) == number:
        return float(number)
    return str(number)


def written(number: Number) -> str:
    value = as_json(number)
    return f"{Decimal(repr(value)):f}" if isinstance(value, float) else str(value)
