"""Creating, correcting, cloning and removing sheets, always on the record."""

import re
from itertools import chain, count
from typing import Annotated, Any, Self, TypeAlias

from annotated_types import Ge, Le
from pydantic import Field

from paravent.engine.builtin.differences import differences
from paravent.engine.builtin.edit_conflicts import Unchanged, applied, both_versions, require_no_conflict
from paravent.engine.model.base import Data
from paravent.engine.model.entities import Character, Sheet, name_key
from paravent.engine.model.fields import Key, Mark, Number, Refers, describe
from paravent.engine.model.raw_values import Given
from paravent.engine.model.seats import PUBLIC, Audience, holder_of, only
from paravent.engine.play.actions import Action, By, GmAction
from paravent.engine.play.game import Game, reduced
from paravent.engine.play.journal import Line
from paravent.engine.play.permissions import check_fields, require_keys
from paravent.engine.play.timers import cancel_timers
from paravent.engine.secrets.hiding import as_newcomer
from paravent.text.matching import unknown
from paravent.text.message import Listing, Refusal, message

SheetId = Annotated[Key, Refers("")]
_Views: TypeAlias = dict[Audience, Data | None]


class CreateSheet(GmAction):
    do = "create"
    housekeeping = True

    kind: Key
    values: Given

    def run(self, game: Game[Any]) -> None:
        if self.kind not in game.system.sheets:
            raise unknown(message("input.kind"), self.kind, game.system.sheets)
        kind = game.system.sheets[self.kind]
        require_keys(self.values, describe(kind))
        save(game, None, as_newcomer(game, kind.read(self.values | game.birth(kind))))


class EditSheet(Action):
    """Takes only the fields that change, so that it cannot wipe out a wound taken while the form was open."""

    do = "edit"
    housekeeping = True
    by = By.ANYONE

    target: SheetId
    values: Given
    seen: Given = Field(default_factory=dict)  # those fields as its author read them, if another may have written since

    def run(self, game: Game[Any]) -> None:
        sheet = game.get(Sheet, self.target)
        require_keys(self.values, describe(type(sheet)))
        if not set(self.values) <= set(sheet.editable_by(game.seat, game)):
            raise Refusal("sheet.not-editable")
        require_no_conflict(sheet, self.values, self.seen)
        edited = sheet.read(applied(vars(sheet), self.values, self.seen))
        if gauges := sheet.keeping_losses(edited, game):
            edited = sheet.read(applied(vars(sheet) | gauges, self.values, self.seen))
        if edited == sheet:
            raise Unchanged
        save(game, sheet, edited)

    def again(self, game: Game[Any], before: Data) -> Self:
        """The same change, for a sheet whose past was corrected. It was made on these values."""
        sheet = game.get(Sheet, self.target)
        if all(getattr(sheet, name) == before[name] for name in self.values):
            return self
        seen = {name: self.seen.get(name, before[name]) for name in self.values}
        changed = applied(vars(sheet), self.values, seen)
        for name in self.values:
            if Mark.LONG in describe(type(sheet))[name].marks and getattr(sheet, name) != before[name]:
                changed[name] = both_versions(before[name], getattr(sheet, name), self.values[name])
        tables = {name: getattr(sheet, name) for name in self.values if isinstance(seen[name], dict)}
        return self.changed({"values": {name: changed[name] for name in self.values}, "seen": tables})


class CloneSheet(GmAction):
    do = "clone"
    housekeeping = True

    target: SheetId
    copies: Annotated[Number, Ge(1), Le(20)] = 1

    def run(self, game: Game[Any]) -> None:
        sheet = game.get(Sheet, self.target)
        kind = type(sheet)
        fields = sheet.cloned_fields(game)
        for _ in range(self.copies):
            clone = kind.read(fields | {"name": free_name(game, kind, sheet.name)} | game.birth(kind))
            save(game, None, as_newcomer(game, clone))
            for other in game.system.entities.values():
                other.follow_clone(game, sheet.id, clone.id)


class RemoveSheet(GmAction):
    do = "remove"
    housekeeping = True

    target: SheetId

    def run(self, game: Game[Any]) -> None:
        sheet = game.get(Sheet, self.target)
        game.system.before_removal(game, sheet)
        cancel_timers(game, sheet.id)
        _tell_changes(game, sheet, None, _views(game, sheet))
        game.remove(sheet)


def free_name(game: Game[Any], kind: type[Sheet], name: str) -> str:
    """The name itself if no sheet has it, and otherwise with the first number that is free."""
    stem = re.sub(r" \d+$", "", name)[:55]
    names = chain([name], (f"{stem} {n}" for n in count(2)))
    return next(each for each in names if not game.find(kind, name_key(each)))


def save(game: Game[Any], before: Sheet | None, sheet: Sheet) -> None:
    kind = type(sheet)
    # A name that is kept is never refused: stored ones may fold alike.
    newly_named = not before or before.name != sheet.name
    if newly_named and any(other.id != sheet.id for other in game.find(kind, name_key(sheet.name))):
        raise Refusal("sheet.name-taken", name=sheet.named).about("name")
    changed = [s for s in describe(kind).values() if not before or getattr(before, s.name) != getattr(sheet, s.name)]
    check_fields(game, sheet, changed)
    olds, sheet = _views(game, before), sheet.as_saved(before, game)
    _tell_changes(game, before, game.put(sheet), olds)
    game.system.after_edit(game, before, sheet)


def _views(game: Game[Any], sheet: Sheet | None) -> _Views:
    """Of a sheet as it stands in the game, from those who know most to those who know least."""
    if sheet is None or game.occasion.counting:
        return {}
    keys = dict.fromkeys((*only(sheet.id), *sheet.known_to(game), *PUBLIC))
    return {only(key) if key == sheet.id else (key,): sheet.view(holder_of(key), game) for key in keys}


def _tell_changes(game: Game[Any], before: Sheet | None, after: Sheet | None, olds: _Views) -> None:
    """Each reader is told how their own view changed, and nothing if it did not."""
    sheet = after or before
    if sheet is None or game.occasion.counting:
        return
    forms: list[Line] = []
    arrival = "sheet.appears" if isinstance(sheet, Character) else "sheet.created"
    news = _views(game, after)
    # Who comes into sight or leaves it is told at the end of the entry.
    stays = isinstance(before, Character) and isinstance(after, Character) and before.hidden == after.hidden
    for audience in sorted(olds | news, key=lambda audience: audience == PUBLIC):
        old, new = (views.get(audience, views.get(PUBLIC)) for views in (olds, news))
        if old and new and old != new:
            changes = Listing(tuple(differences(game, type(sheet), old, new)))
            forms.append(game.line(audience, "sheet.edited", name=sheet.named, changes=changes))
        elif new and not (old or stays):
            forms.append(game.line(audience, arrival, name=sheet.named))
        elif before and old and not (new or stays):
            forms.append(game.line(audience, "sheet.leaves", name=before.named))
    if forms:
        game.tell(reduced(*forms))
