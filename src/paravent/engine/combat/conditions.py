"""A lasting state as data, and how one begins, is lifted and expires."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from paravent.engine.model.seats import PUBLIC, Audience, Id, only
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Game
from paravent.engine.play.timers import Timer, schedule, seconds_left, timers_of

Word = TypeVar("Word", bound=str)  # a game's own, for what may be forbidden and what may end a condition
Modifier = TypeVar("Modifier")
Kept = TypeVar("Kept")  # the entity in which a game keeps a condition


@dataclass(frozen=True)
class Condition(Generic[Word, Modifier]):
    rule: str
    modifiers: Mapping[str, Modifier] = field(default_factory=dict)  # by what they add to
    forbids: tuple[Word, ...] = ()
    ends: tuple[Word, ...] = ()  # such as the next turn, or the end of a fight or of a scene
    rounds: int = 0  # how long it lasts, unless what inflicts it says otherwise
    seconds: Callable[[Any], int] | None = None  # the same, where the house rules set it
    private: bool = False  # other players do not see it
    milder_than: tuple[str, ...] = ()  # with one of these, its own modifiers do not count

    def audience(self, subject: Id) -> Audience:
        return only(subject) if self.private else PUBLIC


class Conditions(dict[str, Condition[Word, Modifier]]):
    """A game's table. `held` names the conditions that a creature has, and answers come in the table's order."""

    def forbidding(self, held: Collection[str], what: Word) -> list[str]:
        return [name for name in self if name in held and what in self[name].forbids] if held else []

    def modifiers(self, held: Collection[str], *to: str) -> list[Modifier]:
        if all(name not in self or self[name].modifiers.keys().isdisjoint(to) for name in held):
            return []
        rows = (self[name] for name in self if name in held)
        counted = (row for row in rows if not any(worse in held for worse in row.milder_than))
        return [each for row in counted for key, each in row.modifiers.items() if key in to]

    def ending_with(self, event: Word) -> list[str]:
        return [name for name, condition in self.items() if event in condition.ends]


@dataclass(frozen=True)
class ConditionRules(Generic[Kept]):
    """How conditions begin and end. A game gives its table, its way of keeping who has which, and its words."""

    table: Callable[[Game[Any]], Conditions[Any, Any]]
    held: Callable[[Game[Any], Id], Collection[str]]
    begin: Callable[..., Kept]  # records and tells it, given the game, the subject, the state and its seconds
    end: Callable[..., object]  # erases and tells it, given the game, the subject and the state
    expiry: Callable[[Id, str], Action]  # the timer that lifts it
    keeps_longer: bool = False  # a second dose leaves the first one's timers, unless it would outlast them

    def inflict(self, game: Game[Any], subject: Id, state: str, /, *, seconds: int = 0, **details: Any) -> Kept:
        """With no duration here or in the table, it lasts until it is lifted. The `details` go to `begin`."""
        row = self.table(game)[state]
        if not seconds and (row.seconds or row.rounds):
            seconds = row.seconds(game.house) if row.seconds else row.rounds * game.house.round_length
        if seconds and self.keeps_longer:
            seconds = max(seconds, _time_left(game, subject, state) or 0)
        if seconds or not self.keeps_longer:
            self._set_timer(game, subject, state, seconds)
        return self.begin(game, subject, state, seconds, **details)

    def prolong(self, game: Game[Any], subject: Id, state: str, seconds: int, **details: Any) -> None:
        """Does nothing to someone who already has it for that long, or for good."""
        left = _time_left(game, subject, state)
        if state not in self.held(game, subject) or (left is not None and left < seconds):
            self.inflict(game, subject, state, seconds=seconds, **details)

    def shorten(self, game: Game[Any], subject: Id, state: str, seconds: int) -> None:
        if (left := _time_left(game, subject, state) or 0) > seconds:
            self._set_timer(game, subject, state, left - seconds)
        else:
            self.lift(game, subject, state)

    def lift(self, game: Game[Any], subject: Id, *states: str, **details: Any) -> list[str]:
        """Returns those of them that the subject had. The `details` go to `end`."""
        lifted = [state for state in self.held(game, subject) if state in states]
        for state in lifted:
            game.remove(*_timers(game, subject, state))
            self.end(game, subject, state, **details)
        return lifted

    def follow_edit(self, game: Game[Any], subject: Id, had: Collection[str]) -> None:
        """A condition struck from a sheet by hand loses its timers, and one written there begins."""
        has = self.held(game, subject)
        for state in had:
            if state not in has:
                game.remove(*_timers(game, subject, state))
        for state in has:
            if state not in had:
                self.inflict(game, subject, state)

    def _set_timer(self, game: Game[Any], subject: Id, state: str, seconds: int) -> None:
        game.remove(*_timers(game, subject, state))
        if seconds:
            schedule(game, self.expiry(subject, state), seconds=seconds, subject=subject)


class ConditionTimer(Action):
    """It ends a condition or makes it bite, and goes when the condition does. So does any action with a `state`."""

    subject: Id
    state: str


class Expire(ConditionTimer):
    do = "expire"
    conditions: ClassVar[ConditionRules[Any]]

    def run(self, game: Game[Any]) -> None:
        self.conditions.lift(game, self.subject, self.state)


def _timers(game: Game[Any], subject: Id, state: str) -> list[Timer]:
    return [timer for timer in timers_of(game, subject) if getattr(timer.action, "state", "") == state]


def _time_left(game: Game[Any], subject: Id, state: str) -> int | None:
    return next((seconds_left(game, timer) for timer in _timers(game, subject, state)), None)
