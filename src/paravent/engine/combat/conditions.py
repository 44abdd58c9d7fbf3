"""A lasting state as data, and the timers that go with one. Each game keeps who has which in its own way."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from paravent.engine.model.seats import PUBLIC, Audience, Id, only
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Game
from paravent.engine.play.timers import Timer, schedule, seconds_left, timers_of

Word = TypeVar("Word", bound=str)  # a game's own, for what may be forbidden and what may end a condition
Modifier = TypeVar("Modifier")


@dataclass(frozen=True)
class Condition(Generic[Word, Modifier]):
    rule: str
    modifiers: Mapping[str, Modifier] = field(default_factory=dict)  # by what they add to
    forbids: tuple[Word, ...] = ()
    ends: tuple[Word, ...] = ()  # such as the next turn, or the end of a fight or of a scene
    rounds: int = 0  # how long it lasts, where that is always the same
    private: bool = False  # other players do not see it

    def audience(self, subject: Id) -> Audience:
        return only(subject) if self.private else PUBLIC


class Conditions(dict[str, Condition[Word, Modifier]]):
    """A game's table. `held` names the conditions that a creature has, and answers come in the table's order."""

    def among(self, held: Collection[str]) -> list[str]:
        return [name for name in self if name in held] if held else []

    def forbidding(self, held: Collection[str], what: Word) -> list[str]:
        return [name for name in self.among(held) if what in self[name].forbids] if held else []

    def modifiers(self, held: Collection[str], *to: str) -> list[Modifier]:
        return [each for name in self.among(held) for key, each in self[name].modifiers.items() if key in to]

    def ending_with(self, event: Word) -> list[str]:
        return [name for name, condition in self.items() if event in condition.ends]


class ConditionTimer(Action):
    """It ends a condition or makes it bite, and goes when the condition does. So does any action with a `state`."""

    subject: Id
    state: str


def _timers(game: Game[Any], subject: Id, state: str) -> list[Timer]:
    return [timer for timer in timers_of(game, subject) if getattr(timer.action, "state", "") == state]


def stop_timing(game: Game[Any], subject: Id, state: str) -> None:
    game.remove(*_timers(game, subject, state))


def start_timing(game: Game[Any], subject: Id, state: str, expiry: Action, seconds: int) -> None:
    """It replaces the condition's timers. With no `seconds`, the condition lasts until something ends it."""
    stop_timing(game, subject, state)
    if seconds:
        schedule(game, expiry, seconds=seconds, subject=subject)


def time_left(game: Game[Any], subject: Id, state: str) -> int | None:
    return next((seconds_left(game, timer) for timer in _timers(game, subject, state)), None)
