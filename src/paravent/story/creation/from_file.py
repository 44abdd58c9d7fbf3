"""A character in the making that comes from a file. What its steps cannot hold waits for the game master's answer."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_jsonable_python

from paravent.engine.builtin.house_edits import replace_house
from paravent.engine.model.base import Data
from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.fields import FieldSpec, describe
from paravent.engine.model.house import Row
from paravent.engine.model.views import Derived, View
from paravent.engine.model.visibility import Knowledge, seen_with
from paravent.engine.play.field_display import display
from paravent.engine.play.game import Game
from paravent.engine.play.secret_rows import house_as_known
from paravent.story.bundles.bundle import Bundle, carried_fields, upgraded
from paravent.story.bundles.packing import dumped_rows, packed_character
from paravent.story.bundles.rows import RowMerge
from paravent.story.bundles.unpacking import add_character, unpacked, with_rows
from paravent.story.creation.draft import CharacterDraft
from paravent.story.creation.steps import player_fields
from paravent.text.message import Listing, Refusal, Value, message


def proposed(game: Game[Any], bundle: Bundle) -> Bundle:
    """Its one character with only what a player may know, and with only the rows that the campaign lacks."""
    bundle.require_game(game.system)
    if len(bundle.characters) != 1:
        raise Refusal("bundle.refused.not-one-character")
    known = house_as_known(game)
    merge = RowMerge(known, bundle)
    fields, possessions = unpacked(game.system, bundle.characters[0], merge)
    if fields["npc"]:
        raise Refusal("bundle.refused.npc")
    kind, house = game.system.sheets[Character.kind], merge.house()
    house.check()
    shown, tested = seen_with(kind, Knowledge.OWNER)
    own = {name: value for name, value in fields.items() if name in (*shown, *tested) and name != "side"}
    new = [(table, key) for table in house.tables() for key in house.rows(table) if key not in known.rows(table)]
    parts = {"characters": [packed_character(kind, own, possessions)], "rows": dumped_rows(house, new)}
    return Bundle.read({"game": bundle.game, "house_version": house.version()} | parts)


def accept_proposed(game: Game[Any], bundle: Bundle, values: Data) -> None:
    """With the values of its steps, which its player may have changed since."""
    kind, (packed,) = game.system.sheets[Character.kind], bundle.characters
    original = kind.read({"id": ""} | upgraded(kind, packed.fields_version, packed.fields))
    edits = {name: _with_new_rows(describe(kind)[name], value, original, bundle) for name, value in values.items()}
    edited = kind.read(vars(original) | edits)
    fields = vars(edited) | original.keeping_losses(edited, game)
    carried = to_jsonable_python({name: fields[name] for name in carried_fields(game.system)})
    whole = packed.changed({"fields_version": kind.version(), "fields": carried})
    add_character(game, *with_rows(game, bundle.changed({"characters": (whole,)}))[0])


def _with_new_rows(spec: FieldSpec, value: Any, original: Sheet, bundle: Bundle) -> Any:
    """The steps list only the campaign's rows."""
    had = getattr(original, spec.name)
    new = [key for key in spec.items(had) if key in bundle.rows.get(spec.target, ())] if spec.shape == "row" else []
    if not new:
        return value
    if spec.counted:
        return {key: had[key] for key in new} | value
    return [*(key for key in new if key not in value), *value] if spec.many else value or had


def _beyond_the_steps(game: Game[Any], draft: CharacterDraft) -> Iterator[tuple[Value, Value]]:
    if (bundle := draft.from_file) is None:
        return
    sheet, known = draft.sheet(game), house_as_known(game)
    trial: Game[Any] = Game(game.system, game.ledger, game.occasion)
    replace_house(trial, known)
    try:
        ((fields, possessions),) = with_rows(trial, bundle)
    except Refusal as refusal:  # the house rules have changed since
        yield message("bundle.cannot-come"), refusal.message
        return
    kind, steps = type(sheet), player_fields(game.system)
    for name, value in fields.items():
        spec = describe(kind)[name]
        if name in steps:
            value = _with_new_rows(spec, spec.blank, sheet.changed(fields), bundle)
        is_extra = bool(value) if name in steps else value != getattr(sheet, name)
        if is_extra:
            yield kind.label(name), display(trial, kind, spec, value)
    if possessions:
        yield message("bundle.possessions"), Listing(tuple(each.summary(trial) for each in possessions))
    for table in trial.house.tables():
        for key, row in trial.house.rows(table).items():
            if key not in known.rows(table):
                yield message("bundle.new-row", row=row.title(key)), _figures(trial, row)


def _figures(game: Game[Any], row: Row) -> Listing:
    specs = [
        spec for name, spec in describe(type(row)).items() if name != "name" and getattr(row, name) != spec.default
    ]
    shown = ((row.label(spec.name), display(game, type(row), spec, getattr(row, spec.name))) for spec in specs)
    return Listing(tuple(message("input.field", field=field, cause=value) for field, value in shown))


class FileExtrasView(View, of=CharacterDraft):
    revision: int  # so that a game master has no such view until it is sent
    # All that accepting it would bring besides its steps, each thing with its label.
    extras: Derived[list[tuple[Value, Value]]] = Derived(lambda game, draft: list(_beyond_the_steps(game, draft)))
