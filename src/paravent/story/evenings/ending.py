"""Titling an evening, and ending it."""

from collections.abc import Iterable
from typing import Annotated, Any

from paravent.engine.builtin.edit_conflicts import Unchanged
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Label, Mark
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.actions import By, GmAction
from paravent.engine.play.game import Game
from paravent.engine.play.journal import Record
from paravent.story.authorship import Writing
from paravent.story.evenings.evening import Evening, EveningNumber, evening_numbered, evenings, write_heading
from paravent.text.message import Message, Refusal, message


class AboutEvening(Writing):
    by = By.GM

    evening: EveningNumber | None = None  # by default, the one under way


class TitleEvening(AboutEvening):
    do = "title_evening"

    name: Label | None = None  # its title
    number: EveningNumber | None = None  # the evenings after it count on from there

    def run(self, game: Game[Any]) -> None:
        before = evening_numbered(game, self.evening)
        title = before.title if self.name is None else self.name
        number = self.number or before.number
        if (title, number) == (before.title, before.number):
            raise Unchanged
        previous = max((each.number for each in evenings(game) if each.serial < before.serial), default=0)
        if number <= previous:
            raise Refusal("evening.refused.number-too-low", number=previous).about("number")
        write_heading(game, before.serial, title=title, **({} if number == before.number else {"number": number}))
        game.say(PUBLIC, "evening.line.titled", number=before.number, name=evening_numbered(game, number).name)


class EndSession(GmAction):
    do = "end_session"

    # Pages send it, so that a second tap or a second game master does not end the next evening too.
    evening: Annotated[EveningNumber | None, Mark.RARE] = None

    def run(self, game: Game[Any]) -> None:
        if game.replaying:
            _end_as_before(game, game.replaying.made)
        else:
            self._end_now(game)
        self.wind_up(game)

    def wind_up(self, game: Game[Any]) -> None:
        """Tells that it has ended. A game adds what its book says of that."""
        game.say(PUBLIC, "evening.line.ended")

    def _end_now(self, game: Game[Any]) -> None:
        meant = evening_numbered(game, self.evening)
        if not meant.under_way:
            raise Refusal("evening.refused.already-ended", number=meant.number)
        if self.evening and (end := _end_last_played(game)) and end.entry.number == game.ledger.last_number():
            raise Refusal("evening.refused.just-begun", number=meant.number)
        game.add(Evening, serial=meant.serial, ended_at=game.occasion.wall, last_entry=game.occasion.number)

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("evening", likely=evenings(game)[-1].number)

    def dangers(self, game: Game[Any]) -> Iterable[Message]:
        if _end_last_played(game):
            yield message("evening.nothing-played")


def _end_as_before(game: Game[Any], made: Iterable[object]) -> None:
    """It keeps its place in the journal. One from before format 5 made no evening, and makes none now."""
    if former := next((each for each in made if isinstance(each, Evening)), None):
        if any(each.serial >= former.serial or each.last_entry >= former.last_entry for each in game.find(Evening)):
            raise Refusal("evening.refused.ended-since")
        game.put(former)


def _end_last_played(game: Game[Any]) -> Record | None:
    """The latest entry of play, if it ends an evening."""
    latest = next(game.ledger.standing(), None)
    return latest if latest and any(isinstance(change.after, Evening) for change in latest.changes) else None
