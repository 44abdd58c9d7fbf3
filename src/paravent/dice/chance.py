"""The dice that rules hold. The same rule is played with a `Roller` and counted with the odds engine's dice."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial, wraps
from typing import TypeVar, TypeVarTuple

from paravent.dice.faces import DiceRequest, Die, FacesNeeded, FaceSource, Throw
from paravent.dice.formula import Formula, Number
from paravent.dice.rolling import evaluate, fixed_throws
from paravent.text.message import Face, Message, Rolled, Term, Working, message

T = TypeVar("T", bound=Hashable)
V = TypeVar("V", bound=Hashable)
Args = TypeVarTuple("Args")

FREE_ROLL = DiceRequest(Message("dice.free-roll"))


class Interruption(Exception):
    """Raised by dice to stop a rule in mid-roll. No rule may catch it."""


@lru_cache(maxsize=1_024)
def _modifier(amount: int, reason: str, rule: str) -> Term:
    return Term(amount, Message(reason), rule)


class Tray:
    """Names a roll and catches its dice for the journal.

    No result depends on a tray, so all trays are equal and cached odds are shared between rollers.
    """

    __slots__ = ("_owner", "_purpose", "_reason", "_rule", "_subject", "terms")

    def __init__(self, purpose: Message, *, owner: str = "", subject: str = "") -> None:
        self._purpose, self._owner, self._subject = purpose, owner, subject
        self._reason = self._rule = ""
        self.terms: list[Term] = []

    @property
    def request(self) -> DiceRequest:
        """Made only when a die is drawn, since counting odds goes through thousands of trays and draws none."""
        return DiceRequest(self._whole_purpose(), self._owner, self._subject)

    def _whole_purpose(self) -> Message:
        if not self._reason:
            return self._purpose
        return message("dice.extra", roll=self._purpose, reason=Message(self._reason))

    def extra(self, reason: str, rule: str) -> "Tray":
        """For dice that a rule adds to this roll; they land in the same sum."""
        tray = Tray(self._whole_purpose(), owner=self._owner, subject=self._subject)
        tray._reason, tray._rule, tray.terms = reason, rule, self.terms
        return tray

    def add(self, amount: int, reason: str, rule: str) -> None:
        """Shows a modifier that the chance function itself applies, in its place among the dice."""
        if amount:
            self.terms.append(_modifier(amount, reason, rule))

    def catch(self, amount: int, working: Working) -> None:
        self.terms.append(Term(amount, self._reason and Message(self._reason), self._rule, working))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tray)

    def __hash__(self) -> int:
        return 0


def unread() -> Tray:
    """For dice that no journal will show."""
    return Tray(FREE_ROLL.purpose)


class Dice(ABC):
    throws: Sequence[Throw] = ()

    @abstractmethod
    def roll(self, formula: Formula, tray: Tray) -> int:
        """The total, rounded down."""

    @abstractmethod
    def faces(self, count: int, die: Die, tray: Tray) -> tuple[int, ...]:
        """The faces themselves, lowest first."""

    def show(self, formula: Formula, request: DiceRequest) -> tuple[Number, Working]:
        """A roll made only to be read: no rule may depend on it, so the odds skip it."""
        return 0, ()

    @abstractmethod
    def chance(self, function: Callable[["Dice", *Args], T], *args: *Args) -> T:
        """What `@chance` calls."""

    def repeat(self, count: int, function: Callable[["Dice", *Args], int], *args: *Args) -> int:
        """The sum of `count` calls of a chance function."""
        return sum(self.chance(function, *args) for _ in range(count))

    def judge(self, verdict: Callable[[T], V], function: Callable[["Dice", *Args], T], *args: *Args) -> V:
        """`verdict(function(dice, *args))`, for a verdict that never comes back once higher results have left it.

        The odds engine then only has to find the thresholds.
        """
        return verdict(self.chance(function, *args))


def chance(function: Callable[[Dice, *Args], T]) -> Callable[[Dice, *Args], T]:
    """Marks a pure function of dice and small hashable values: the odds engine counts it once, and caches it."""

    @wraps(function)
    def through_dice(dice: Dice, /, *args: *Args) -> T:
        return dice.chance(function, *args)

    return through_dice


class Roller(Dice):
    """Draws real faces, and remembers each throw."""

    def __init__(self, source: FaceSource) -> None:
        self.source = source
        self.throws: list[Throw] = []

    def roll(self, formula: Formula, tray: Tray) -> int:
        total, working = self.show(formula, tray.request)
        tray.catch(math.floor(total), working)
        return math.floor(total)

    def faces(self, count: int, die: Die, tray: Tray) -> tuple[int, ...]:
        faces = tuple(self._draw(tray.request, die, count))
        values = sorted(face.value for face in faces)
        tray.catch(sum(values), (Rolled(f"{count}{die}", faces),))
        return tuple(values)

    def show(self, formula: Formula, request: DiceRequest) -> tuple[Number, Working]:
        before = len(self.throws)
        try:
            return evaluate(formula, partial(self._draw, request))
        except FacesNeeded as need:
            need.formula_throws = fixed_throws(formula)
            need.following = need.formula_throws[len(self.throws) - before + 1 :]
            raise

    def repeat(self, count: int, function: Callable[[Dice, *Args], int], *args: *Args) -> int:
        total = 0
        for left in reversed(range(count)):
            try:
                total += function(self, *args)
            except FacesNeeded as need:
                need.following += need.formula_throws * left
                raise
        return total

    def chance(self, function: Callable[[Dice, *Args], T], *args: *Args) -> T:
        return function(self, *args)

    def _draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]:
        faces = self.source.draw(request, die, count)
        self.throws.append(Throw(request.purpose, die, tuple(faces), request.owner, request.subject))
        return faces
