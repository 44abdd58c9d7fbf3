"""Entries that a game master wants in the recap. No player is told of a pin."""

from collections.abc import Iterable
from typing import Any

from paravent.engine.corrections.replay import versions_of
from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import Key
from paravent.engine.model.seats import GM_ONLY, Id, Seat
from paravent.engine.model.visibility import Knowledge
from paravent.engine.play.actions import By
from paravent.engine.play.game import Game
from paravent.engine.play.journal import Record
from paravent.engine.secrets.unfiltered import gm_query
from paravent.story.authorship import Writing
from paravent.text.message import Refusal


class Pin(Entity):
    """It holds for the entry's replays too."""

    kind = "pinned-entry"

    entry: Id

    def keys(self) -> Iterable[str]:
        return (self.entry,)

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        return Knowledge.GM if seat.is_gm else Knowledge.NOTHING


def pins_on(game: Game[Any], record: Record) -> list[Pin]:
    return [pin for id in versions_of(game.ledger, record) for pin in game.find(Pin, id)]


@gm_query
def pinned_among(game: Game[Any], replays: list[Id]) -> set[Id]:
    """All the entries that were pinned, and those of these replays that have taken a pin over."""
    if not (pinned := {pin.entry for pin in game.find(Pin)}):
        return pinned
    return pinned.union(record.entry.id for record in game.ledger.records_of(replays) if pins_on(game, record))


class _AboutEntry(Writing):
    by = By.GM

    entry: Key = ""  # by default, the latest action

    def record(self, game: Game[Any]) -> Record:
        record = game.ledger.record(self.entry) if self.entry else next(game.ledger.standing(), None)
        if record is None:
            raise Refusal("engine.not-found").about("entry")
        return record


class PinEntry(_AboutEntry):
    do = "pin_entry"

    def run(self, game: Game[Any]) -> None:
        record = self.record(game)
        if record.entry.undoes or game.ledger.undone_by(record.entry.id):
            raise Refusal("recap.refused.undone")
        if pins_on(game, record):
            raise Refusal("recap.refused.already-pinned")
        game.add(Pin, entry=record.entry.id)
        game.say(GM_ONLY, "recap.line.pinned")


class UnpinEntry(_AboutEntry):
    do = "unpin_entry"

    def run(self, game: Game[Any]) -> None:
        if not (pins := pins_on(game, self.record(game))):
            raise Refusal("recap.refused.not-pinned")
        game.remove(*pins)
        game.say(GM_ONLY, "recap.line.unpinned")
