"""What playing a step costs, roughly, in journal lines. docs/scenarios.md states the limit."""

from paravent.dice.formula import BadFormula
from paravent.engine.model.entities import Sheet
from paravent.engine.play.journal import Record
from paravent.engine.play.runner import TooManySteps
from paravent.text.message import Listing, Message, Refusal, Sum, Value

_SMALL_THINGS_PER_LINE = 5  # dice, parts of a formula, and changed entities
_NEW_SHEET = 40  # a clone's name is sought among all the earlier ones
_REFUSAL, _LATE_REFUSAL = 3, 1_000


def work_of(outcome: Record | Refusal) -> int:
    if isinstance(outcome, Refusal):
        # These alone may come once the dice are rolled, and leave nothing to count.
        return _LATE_REFUSAL if isinstance(outcome, BadFormula | TooManySteps) else _REFUSAL
    return sum(map(_work_of_entry, outcome.with_sequels()))


def _work_of_entry(record: Record) -> int:
    entry = record.entry
    dice = sum(len(throw.faces) for throw in entry.throws)
    parts = sum(_parts(form.message) for line in entry.lines for form in line.forms[:1])
    sheets = sum(change.before is None and isinstance(change.after, Sheet) for change in record.changes)
    small = (max(dice, parts) + len(record.changes)) // _SMALL_THINGS_PER_LINE
    return 1 + len(entry.lines) + len(entry.throws) + small + sheets * _NEW_SHEET


def _parts(value: Value) -> int:
    """`9000 @ 1` is long without a die."""
    match value:
        case Message():
            return sum(map(_parts, value.values.values()))
        case Listing():
            return sum(1 if isinstance(item, int) else _parts(item) for item in value.items)
        case Sum():
            return sum(len(term.working) for term in value.terms)
    return 0
