"""Creating, correcting, cloning and removing sheets, always on the record."""

import re
from collections.abc import Iterator
from itertools import count, islice
from typing import Annotated, Any

from annotated_types import Ge, Le

from paravent.engine.actions import Action, By
from paravent.engine.authority import check_fields, require_keys
from paravent.engine.display import display, reading_spec
from paravent.engine.entities import Character, Sheet, name_key
from paravent.engine.fields import Key, Mark, Number, Refers, describe
from paravent.engine.game import Game, reduced
from paravent.engine.given import Given
from paravent.engine.journal import Line
from paravent.engine.models import Data
from paravent.engine.seats import ANONYMOUS, GAME_MASTER, GM_ONLY, PUBLIC, Audience, Id, Seat, only
from paravent.engine.timers import cancel_timers
from paravent.text.matching import unknown
from paravent.text.message import Listing, Refusal, Value, message

SheetId = Annotated[Key, Refers("")]


class CreateSheet(Action):
    do = "create"
    by = By.GM

    kind: Key
    values: Given

    def run(self, game: Game[Any]) -> None:
        if self.kind not in game.system.sheets:
            raise unknown(message("input.kind"), self.kind, game.system.sheets)
        kind = game.system.sheets[self.kind]
        require_keys(self.values, describe(kind))
        save(game, None, kind.read(self.values | game.birth(kind)))


class EditSheet(Action):
    """Takes only the fields that change, so that it cannot wipe out a wound taken while the form was open."""

    do = "edit"
    by = By.ANYONE

    target: SheetId
    values: Given

    def run(self, game: Game[Any]) -> None:
        sheet = game.get(Sheet, self.target)
        require_keys(self.values, describe(type(sheet)))
        if not set(self.values) <= set(sheet.editable_by(game.seat, game)):
            raise Refusal("sheet.not-editable")
        edited = sheet.read(vars(sheet) | self.values)
        if edited == sheet:
            raise Refusal("sheet.unchanged")
        save(game, sheet, edited)


class CloneSheet(Action):
    do = "clone"
    by = By.GM

    target: SheetId
    copies: Annotated[Number, Ge(1), Le(20)] = 1

    def run(self, game: Game[Any]) -> None:
        sheet = game.get(Sheet, self.target)
        kind = type(sheet)
        fields = {name: getattr(sheet, name) for name in describe(kind)}
        stem = re.sub(r" \d+$", "", sheet.name)[:55]
        free = (name for n in count(2) if not game.find(kind, name_key(name := f"{stem} {n}")))
        for name in islice(free, self.copies):
            save(game, None, kind.read(fields | {"name": name} | game.birth(kind)))


class RemoveSheet(Action):
    do = "remove"
    by = By.GM

    target: SheetId

    def run(self, game: Game[Any]) -> None:
        sheet = game.get(Sheet, self.target)
        game.system.before_removal(game, sheet)
        cancel_timers(game, sheet.id)
        _tell_changes(game, sheet, None)
        game.remove(sheet)


def save(game: Game[Any], before: Sheet | None, sheet: Sheet) -> None:
    kind = type(sheet)
    if any(other.id != sheet.id for other in game.find(kind, name_key(sheet.name))):
        raise Refusal("sheet.name-taken", name=sheet.named).about("name")
    changed = [s for s in describe(kind).values() if not before or getattr(before, s.name) != getattr(sheet, s.name)]
    check_fields(game, sheet, changed)
    _tell_changes(game, before, sheet)
    game.system.after_edit(game, before, game.put(sheet))


def _readers(id: Id) -> list[tuple[Audience, Seat]]:
    """From those who know most to those who know least."""
    return [(GM_ONLY, GAME_MASTER), (only(id), Seat(characters=frozenset([id]))), (PUBLIC, ANONYMOUS)]


def _tell_changes(game: Game[Any], before: Sheet | None, after: Sheet | None) -> None:
    """Each reader is told how their own view changed, and nothing if it did not."""
    sheet = after or before
    if sheet is None or game.occasion.counting:
        return
    forms: list[Line] = []
    arrival = "sheet.appears" if isinstance(sheet, Character) else "sheet.created"
    for audience, seat in _readers(sheet.id):
        old, new = (each and each.view(seat, game) for each in (before, after))
        if old and new and old != new:
            changes = Listing(tuple(_differences(game, sheet, old, new)))
            forms.append(game.line(audience, "sheet.edited", name=sheet.named, changes=changes))
        elif new and not old:
            forms.append(game.line(audience, arrival, name=sheet.named))
        elif before and old and not new:
            forms.append(game.line(audience, "sheet.leaves", name=before.named))
    if forms:
        game.tell(reduced(*forms))


def _differences(game: Game[Any], sheet: Sheet, old: Data, new: Data) -> Iterator[Value]:
    kind = type(sheet)
    for name in old | new:
        if name in old and name in new and old[name] == new[name]:
            continue
        spec = describe(kind).get(name) or reading_spec(kind, name, (old | new)[name])
        if Mark.LONG in spec.marks:
            yield kind.label(name)
        else:
            was, now = (display(game, kind, spec, view[name]) if name in view else "?" for view in (old, new))
            yield message("value.change", field=kind.label(name), old=was, new=now)
