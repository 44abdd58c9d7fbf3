"""Which entries may be corrected, and how their fields change."""

from typing import Any, NamedTuple

from paravent.engine.builtin.edit_conflicts import applied
from paravent.engine.builtin.house_edits import SetHouse, SetRow
from paravent.engine.builtin.sheet_edits import EditSheet
from paravent.engine.corrections.replay import steps_of
from paravent.engine.corrections.undo import standing_entry
from paravent.engine.model.base import Data
from paravent.engine.model.entities import HOUSE_ID, Sheet
from paravent.engine.model.fields import FieldSpec, Mark, describe
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action, Question
from paravent.engine.play.game import Game
from paravent.engine.play.journal import Entry, Record
from paravent.engine.play.ledger import Ledger
from paravent.engine.play.permissions import require_keys
from paravent.engine.play.prompts import ANSWERS, Answer, Prompt
from paravent.text.message import Refusal

EDITS = (EditSheet.do, SetHouse.do, SetRow.do)
_Edit = EditSheet | SetHouse | SetRow


def entry_to_correct(ledger: Ledger, id: Id) -> Record:
    record = standing_entry(ledger, id)
    if is_still_sealed(ledger, record):
        raise Refusal("correct.sealed")
    return record


def is_still_sealed(ledger: Ledger, record: Record) -> bool:
    written = (change.after for change in record.changes if change.after)
    return any(entity.is_sealed and ledger.get(entity.id) == entity for entity in written)


def edits_what_was_read(edit: Entry, reader: Entry) -> bool:
    return edit.action["do"] in EDITS and edit.action["fields"].get("target", HOUSE_ID) in reader.reads


class Correctable(NamedTuple):
    """The fields of an entry that a correction's `values` may change, and what they held."""

    kind: type[Action]
    specs: dict[str, FieldSpec]
    values: Data


def correctable(game: Game[Any], record: Record) -> Correctable:
    original = steps_of(game.ledger, record)[0].original
    action = game.system.load_action(original.entry.action)
    if isinstance(action, Answer) and (question := question_answered(original)):
        action, specs = question.answered(action.reply), question.replies()
    else:
        specs = {name: spec for name, spec in describe(type(action)).items() if spec.shape != "data"}
    return Correctable(type(action), specs, {name: getattr(action, name) for name in specs})


def question_answered(record: Record) -> Question | None:
    prompt = record.entry.action["fields"]["prompt"] if record.entry.action["do"] in ANSWERS else None
    asked = (change.before for change in record.changes if change.entity.id == prompt)
    return next((each.question for each in asked if isinstance(each, Prompt)), None)


def with_values(action: Action, values: Data) -> Action:
    if not values:
        return action
    if isinstance(action, Answer):
        return action.changed({"reply": action.reply | values})
    require_keys(values, describe(type(action)))
    return action.read(dict(action) | values)


def yielding_to(game: Game[Any], action: Action, backdated: Action | None) -> Action:
    """An edit that was moved earlier still has the last word over those that it followed. Texts are merged instead."""
    if not (isinstance(action, _Edit) and isinstance(backdated, _Edit) and _subject(action) == _subject(backdated)):
        return action
    specs = describe(type(game.get(Sheet, action.target))) if isinstance(action, EditSheet) else {}
    texts = {name for name, spec in specs.items() if Mark.LONG in spec.marks}
    shared = {name: backdated.values[name] for name in (action.values.keys() & backdated.values.keys()) - texts}
    return action.changed({"values": applied(action.values, shared, backdated.seen)})


def _subject(edit: _Edit) -> Data:
    return edit.model_dump(exclude={"values", "seen"})
