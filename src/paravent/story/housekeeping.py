"""Which entries only keep the records in order, for one reader."""

from collections.abc import Sequence

from paravent.engine.corrections.undo import SOMETHING_UNDONE
from paravent.engine.model.seats import Seat
from paravent.engine.play.actions import Action
from paravent.engine.play.prompts import WAIT_IS_OVER
from paravent.engine.secrets.viewpoint import ReadLine
from paravent.story.authorship import Writing
from paravent.story.outcomes import Outcomes
from paravent.text.message import Message

_EDITS = frozenset(
    ("sheet.created", "sheet.edited", "house.changed", "house.row-added", "house.row-changed", "house.row-deleted")
)
_MAP_EDITS = frozenset(
    f"map.line.{name}"
    for name in (
        *("added", "map", "cut-off", "set", "plan", "no-map", "placed", "unplaced", "kept-secret"),
        *("drawn", "wall", "window", "door", "light", "erased", "changed", "moves"),
    )
)
_COMINGS_AND_GOINGS = frozenset(("sheet.appears", "sheet.leaves"))  # many rules say them too
_REVERSALS = ("undo.done", "redo.done")
_SILENT = ("map.line.view-changes", WAIT_IS_OVER, SOMETHING_UNDONE)


def is_silent(line: ReadLine) -> bool:
    """It is there so that a seat's pages are drawn again, and says nothing that they do not show."""
    return _subject(line.message).key in _SILENT


def is_housekeeping(outcomes: Outcomes, kind: type[Action] | None, lines: Sequence[ReadLine], seat: Seat) -> bool:
    """For a player, the lines must already show it: "Vigile meurt" must not tell whether a sheet was edited."""
    if kind is None or not lines:
        return False
    if all(map(is_silent, lines)):
        return True
    if issubclass(kind, Writing):
        return kind.housekeeping
    routine = _EDITS.union(_MAP_EDITS, outcomes.housekeeping, _COMINGS_AND_GOINGS if seat.is_gm else ())
    keys = {_subject(line.message).key for line in lines}
    if lines[0].message.key in _REVERSALS:
        return keys <= routine
    # An edit that fells someone is part of the story. A game that lists none of its lines is taken at its word.
    return kind.housekeeping and (keys <= routine or (seat.is_gm and keys.isdisjoint(routine)))


def _subject(words: Message) -> Message:
    """The line that an undo or a redo quotes."""
    quoted = words.values.get("line")
    return _subject(quoted) if words.key in _REVERSALS and isinstance(quoted, Message) else words
