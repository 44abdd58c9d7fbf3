"""An evening is a stretch of the journal. One is always under way, and it is stored once it has ended."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from annotated_types import Ge, Le

from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import Number
from paravent.engine.model.visibility import Knowledge, Seen, Unseen, reading
from paravent.engine.play.game import Game
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.message import Message, Refusal, message

EveningNumber = Annotated[Number, Ge(1), Le(99_999)]


class Evening(Entity):
    """Ending an evening is play, and can be undone. What is written about it is therefore kept apart, by `serial`."""

    kind = "evening"
    public = True

    serial: Seen[int]  # unlike its number, it never changes
    ended_at: Seen[int]
    last_entry: Unseen[int]  # its number, which counts secret entries too

    @reading(Knowledge.SIGHT)
    def number(self, game: Game[Any]) -> int:
        return next((each.number for each in evenings(game) if each.serial == self.serial), 0)


class Heading(Entity):
    """What a game master has written at the head of an evening, ended or not."""

    kind = "evening-heading"
    public = True

    serial: Seen[int]
    title: Seen[str] = ""
    number: Seen[int] = 0  # with none, it follows the one before
    has_recap: Seen[bool] = False  # a published one


class Stretch(NamedTuple):
    """The numbers of an evening's entries. No seat may be told them."""

    after: int
    up_to: int | None  # None while it is under way

    def holds(self, number: int) -> bool:
        return self.after < number and (self.up_to is None or number <= self.up_to)


@dataclass(frozen=True)
class EveningView:
    """What every seat knows of an evening."""

    number: int
    title: str
    ended_at: int | None
    serials: range  # several, where the ends between them have been struck out
    recap_serial: int | None  # that of its published recap

    @property
    def serial(self) -> int:
        return self.serials[-1]

    @property
    def under_way(self) -> bool:
        return self.ended_at is None

    @property
    def name(self) -> Message:
        return message("evening.titled" if self.title else "evening.untitled", number=self.number, title=self.title)


def evenings(game: Game[Any]) -> list[EveningView]:
    """Oldest first. The last one is under way."""
    ends: dict[int, int | None] = {each.serial: each.ended_at for each in game.find(Evening)}
    ends[max(ends, default=0) + 1] = None
    headings = {each.serial: each for each in game.find(Heading)}
    found, number, previous = [], 0, 0
    for serial, ended_at in ends.items():
        serials, previous = range(previous + 1, serial + 1), serial
        written = [headings[each] for each in reversed(serials) if each in headings]
        number = max(number + 1, next((each.number for each in written if each.number), 0))
        recap = next((each.serial for each in written if each.has_recap), None)
        found.append(EveningView(number, written[0].title if written else "", ended_at, serials, recap))
    return found


def evenings_in(viewpoint: Viewpoint) -> list[EveningView]:
    """For a page. A live-action game has none."""
    return [] if viewpoint.system.live_action else evenings(unfiltered(viewpoint))


def evening_numbered(game: Game[Any], number: int | None) -> EveningView:
    """With no number, the one under way."""
    for evening in reversed(evenings(game)):
        if number in (None, evening.number):
            return evening
    raise Refusal("evening.refused.unknown", number=number or 0).about("evening")


def stretches(game: Game[Any]) -> dict[int, Stretch]:
    """By the evening's number."""
    edges = [each.last_entry for each in game.find(Evening)]
    numbers = (each.number for each in evenings(game))
    return dict(zip(numbers, map(Stretch, [0, *edges], [*edges, None]), strict=True))


def write_heading(game: Game[Any], serial: int, **fields: Any) -> None:
    if heading := next((each for each in game.find(Heading) if each.serial == serial), None):
        game.update(heading, **fields)
    else:
        game.add(Heading, serial=serial, **fields)
