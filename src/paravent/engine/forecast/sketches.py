"""A sketch is a fight or a chase reduced to a few numbers, rolled with the same chance functions as the real thing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, TypeAlias

from paravent.dice.chance import Dice, unread
from paravent.dice.notation import parse

DRAW, ENDLESS, NO_FIGHT = "draw", "endless", "no_fight"

State: TypeAlias = Any  # hashable; once it is over, the name of the winner
Losses: TypeAlias = tuple[int, ...]  # each made by `fall` or `death`
Step: TypeAlias = tuple[State, Losses, bool]  # the next state, who was lost on the way, and whether a round begins


def fall(place: int) -> int:
    return 2 * place


def death(place: int) -> int:
    return 2 * place + 1


@dataclass(frozen=True)
class Attrition:
    """Two camps in a fixed order, where a turn changes the camp that it strikes, or else the one that lets it pass.

    The chances of all pairs of camps then move together as one matrix, which is far quicker than state by state.
    """

    names: tuple[str, str]
    camp_of: tuple[int, ...]  # for each turn of a round
    split: Callable[[State], tuple[int, Hashable, Hashable]]  # the turn to come, and each camp
    stands: Callable[[int, Any], bool]  # whoever has this turn, in their camp
    # Given dice, a `turn` and the other `camp`: what is left of it, or None once it is beaten.
    strike: Callable[..., tuple[Hashable | None, Losses]]
    rest: Callable[[int, Any], Hashable] | None = None  # what a turn let pass does to its own camp, if anything


@dataclass(frozen=True)
class Duel:
    """Two who strike in turn, each as well as ever until they fall at zero. Each pair is by turn."""

    turn: int
    names: tuple[str, ...]
    victims: tuple[int, ...]  # by their places in the cast
    points: tuple[int, ...]  # that each victim has left
    dead_at: int
    damage: Callable[..., int]  # given dice and a `turn`


class Sketch(ABC):
    """Holds what does not change. Equal sketches are solved together."""

    # Counting the initiative of a crowd takes too long, so some sketches roll it themselves.
    rolls_initiative: ClassVar[bool] = False
    # How much counting is worth trying before simulating: a second or so for each 100,000.
    exact_paths: ClassVar[int] = 60_000

    @abstractmethod
    def step(self, dice: Dice, state: State) -> Step: ...

    def reordered(self, dice: Dice, state: State) -> State:
        """The first state of a fight, with initiative rolled anew."""
        raise NotImplementedError

    def attrition(self, state: State) -> Attrition | None:
        return None

    def duel(self, state: State) -> Duel | None:
        return None

    def stamina(self, state: State) -> int:
        """Hit points in all. While they go down, a long fight is not taken for an endless one."""
        return 0


@dataclass(frozen=True)
class Lineup:
    """Who is against whom, by their places in the cast."""

    sides: tuple[str, ...]
    spread: bool

    @cached_property
    def _foes(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(place for place, other in enumerate(self.sides) if other != own) for own in self.sides)

    def target(self, attacker: int, standing: Sequence[object]) -> int:
        foes = [place for place in self._foes[attacker] if standing[place]]
        return foes[self.sides[:attacker].count(self.sides[attacker]) % len(foes) if self.spread else 0]

    def winner(self, standing: Sequence[object]) -> str:
        """Empty while two sides stand."""
        left = {side for side, stands in zip(self.sides, standing, strict=True) if stands}
        return "" if len(left) > 1 else left.pop() if left else DRAW


def replaced(values: tuple[Any, ...], place: int, value: Any) -> tuple[Any, ...]:
    return (*values[:place], value, *values[place + 1 :])


def by_lot(dice: Dice, scores: Sequence[Any]) -> tuple[int, ...]:
    """Places from the highest score down. Rolling ties off again and again comes to drawing lots among them."""
    order: list[int] = []
    for score in sorted(set(scores), reverse=True):
        tied = [place for place, each in enumerate(scores) if each == score]
        while tied:
            order.append(tied.pop(dice.roll(parse(f"1d{len(tied)}"), unread()) - 1 if tied[1:] else 0))
    return tuple(order)


class Dilemma(ABC):
    """A choice to be made now, and again at each step, by someone who wants one ending."""

    state: State
    goal: str

    @abstractmethod
    def options(self, state: State) -> Iterable[int]: ...

    @abstractmethod
    def step(self, dice: Dice, state: State, option: int, first: bool) -> State: ...
