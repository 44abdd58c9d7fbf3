"""An entry that a game master means to correct."""

from typing import Any, NamedTuple

from paravent.engine.corrections.correctable import Correctable, correctable, edits_what_was_read, entry_to_correct
from paravent.engine.corrections.past import Past
from paravent.engine.corrections.undo import headline
from paravent.engine.model.seats import Id
from paravent.engine.play.game import Game
from paravent.engine.play.journal import Entry
from paravent.engine.secrets.unfiltered import gm_query, unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.message import Value


class Mistake(NamedTuple):
    entry: Entry
    before: Viewpoint  # the campaign as it then stood
    fields: Correctable
    later_edits: dict[Id, Value]  # of what it read, latest first, each with its headline


@gm_query
def mistake_in(game: Game[Any], entry: Id) -> Mistake:
    record = entry_to_correct(game.ledger, entry)
    past = Past(game.ledger, record)
    before = Viewpoint(game.system, past, game.seat)
    edits = (later for later in reversed(past.since[1:]) if edits_what_was_read(later.entry, record.entry))
    headlines: dict[Id, Value] = {edit.entry.id: headline(edit) for edit in edits}
    return Mistake(record.entry, before, correctable(unfiltered(before), record), headlines)


@gm_query
def has_entry(game: Game[Any], id: Id) -> bool:
    return game.ledger.record(id) is not None
