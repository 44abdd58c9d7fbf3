"""For a game's own rules: the state in which the evening leaves a character, a team or a place."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Character
from paravent.engine.model.seats import Seat
from paravent.engine.play.game import E
from paravent.engine.play.journal import Record
from paravent.story.evenings.facts import Fact, Told, fact
from paravent.story.evenings.played import Played
from paravent.text.message import Message, message

C = TypeVar("C", bound=Character)


class _Step(NamedTuple, Generic[E]):
    record: Record
    entity: E
    before: Data
    after: Data


def changes_of_state(
    played: Played,
    topic: str,
    kind: type[E],
    watch: Callable[[E], Data],
    word: Callable[[E, Sequence[Data]], Sequence[Message]],
) -> Iterator[Fact]:
    """One fact for each entity, which a reader is told from only the changes that they could see at the time.

    `watch` gives what matters of it, each value under the name of the field or the reading that shows it. `word` gets
    the states that a reader saw, from the first to the last, without the values that were not shown to them.
    """

    def tell(steps: list[_Step[E]], seat: Seat) -> Told | None:
        shown = (_as_shown(step, played.shown_then(step.record, step.entity, seat)) for step in steps)
        if not (seen := [step for step in shown if step.before != step.after]):
            return None
        first = {name: value for step in reversed(seen) for name, value in step.before.items()}
        return Told(word(seen[-1].entity, [first, *(step.after for step in seen)]), seen[-1].record)

    histories = played.histories(kind).values()
    for history in sorted(histories, key=lambda history: history[0].after.born):
        steps = (_Step(record, after, watch(before), watch(after)) for record, before, after in history if before)
        id, changing = history[0].after.id, [step for step in steps if step.before != step.after]
        onlookers = (key for step in changing for key in played.onlookers(step.record, [step.entity]))
        yield fact((topic, id), played.end, [id, *onlookers], partial(tell, changing))


def _as_shown(step: _Step[E], shown: set[str]) -> _Step[E]:
    before, after = ({name: each[name] for name in each.keys() & shown} for each in (step.before, step.after))
    return step._replace(before=before, after=after)


class Level(NamedTuple):
    left: int
    most: int


@dataclass(frozen=True)
class Gauge(Generic[C]):
    """Hit points or the like, with the band in which they put a character, such as "ok" or "dying".

    After its `prefix`, the catalogues word each band. In place of "ok", they word "lower" and "higher".
    """

    prefix: str
    kind: type[C]
    band_seen_as: str
    level_seen_as: str
    read: Callable[[C], tuple[str, Level]]
    unit: Message
    final: str = "dead"  # a band in which numbers no longer matter

    def facts(self, played: Played) -> Iterator[Fact]:
        return changes_of_state(played, self.prefix, self.kind, self._watch, self._word)

    def _watch(self, character: C) -> Data:
        band, level = self.read(character)
        return {self.band_seen_as: band, self.level_seen_as: None if band == self.final else level}

    def _word(self, character: C, states: Sequence[Data]) -> list[Message]:
        was, band = (each.get(self.band_seen_as, "ok") for each in (states[0], states[-1]))
        start, level = (each.get(self.level_seen_as) for each in (states[0], states[-1]))
        lost = (level.most - level.left) - (start.most - start.left) if start and level else 0
        if band == was and not lost:
            return []
        if band == "ok":
            band = "lower" if was == "ok" and lost > 0 else "higher"
        numbers = message("recap.level", unit=self.unit, left=level.left, most=level.most) if level else ""
        return [message(self.prefix + band, who=character.named, level=numbers)]
