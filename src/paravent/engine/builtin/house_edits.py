"""Editing house rules is an action like any other: journaled, and undone in the same way."""

import json
from collections.abc import Iterable

from pydantic import Field
from pydantic_core import to_jsonable_python

from paravent.engine.builtin.differences import field_changes
from paravent.engine.builtin.edit_conflicts import Unchanged, applied, require_no_conflict
from paravent.engine.model.base import Data, Model, label
from paravent.engine.model.entities import HOUSE_ID, HouseRules, Sheet, overrides_of, row_key
from paravent.engine.model.fields import Key, describe
from paravent.engine.model.house import House, Row
from paravent.engine.model.raw_values import Given
from paravent.engine.model.seats import PUBLIC, narrowed
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import Game
from paravent.engine.play.permissions import check_fields, require_keys
from paravent.engine.play.secret_rows import readers_of
from paravent.text.matching import fold, unknown
from paravent.text.message import Listing, Refusal, Value, message
from paravent.text.spans import in_each_language


class SetHouse(GmAction):
    do = "set_house"
    housekeeping = True

    values: Given
    seen: Given = Field(default_factory=dict)  # as in an edit of a sheet

    def run(self, game: Game[House]) -> None:
        before, settings = game.house, game.house.settings()
        require_keys(self.values, settings)
        require_no_conflict(before, self.values, self.seen)
        after = before.read(applied(dict(before), self.values, self.seen))
        check_fields(game, after, settings.values())
        kept = {name: value for name, value in _overrides(game).items() if name not in settings}
        changes = _changes(game, before, after, settings)
        _store(game, kept | _differing(after, {name: spec.default for name, spec in settings.items()}))
        game.say(game.house.audience, "house.changed", changes=changes)
        game.system.after_settings(game, before)


class SetRow(GmAction):
    do = "set_row"
    housekeeping = True

    table: Key
    key: Key = ""  # a new row takes its key from its name
    values: Given
    seen: Given = Field(default_factory=dict)  # as in an edit of a sheet

    def run(self, game: Game[House]) -> None:
        kind = _row_kind(game, self.table)
        require_keys(self.values, describe(kind))
        rows = game.house.rows(self.table)
        before = rows.get(self.key)
        if before:
            require_no_conflict(before, self.values, self.seen)
        row = kind.read(applied(dict(before or {}), self.values, self.seen))
        key = self.key or key_from_name(row.name)
        shipped = _shipped(game, self.table).get(key)
        if not (key and (row.name or shipped)):
            raise kind.fault("name", message("input.missing"))
        taken = {fold(name) for k, other in rows.items() if k != self.key for name in in_each_language(other.title(k))}
        newly_named = row.name and not (before and before.name == row.name)
        if (key != self.key and key in rows) or (newly_named and fold(row.name) in taken):
            raise Refusal("sheet.name-taken", name=row.name).about("name")
        check_fields(game, row, describe(kind).values())
        if shipped and row.secret and not (before and before.secret):
            raise Refusal("house.row-in-the-book", row=row.title(key)).about("secret")
        if row == before:
            raise Unchanged
        house = game.house
        _store_row(game, self.table, key, row)
        _tell_row(game, house, self.table, key)


class DeleteRow(GmAction):
    do = "delete_row"
    housekeeping = True

    table: Key
    key: Key

    def run(self, game: Game[House]) -> None:
        _row_kind(game, self.table)
        game.house.require_row(self.table, self.key)
        title = game.house.title(self.table, self.key)
        for kind in game.system.entities.values():
            for user in game.find(kind, row_key(self.table, self.key)):
                if isinstance(user, Sheet):
                    raise Refusal("house.row-in-use", row=title, user=user.named)
                raise Refusal("house.row-needed", row=label(kind, "kind", kind.kind))
        house = game.house
        _store_row(game, self.table, self.key, None)
        _tell_row(game, house, self.table, self.key)


def key_from_name(name: str) -> str:
    return fold(name).replace(" ", "_").replace("/", "_")[:80]


def replace_house(game: Game[House], after: House) -> None:
    """Many changes at once, each with the line that it would have had alone. Rows that go must be out of use."""
    before, settings = game.house, game.house.settings()
    if after == before:
        return
    overrides = _differing(after, {name: spec.default for name, spec in settings.items()})
    for table in after.tables():
        rows, shipped = after.rows(table), _shipped(game, table)
        differing = (key for key in {**shipped, **rows} if rows.get(key) != shipped.get(key))
        if changed := {key: _override(rows.get(key), shipped.get(key)) for key in differing}:
            overrides[table] = changed
    _store(game, overrides)
    for table in after.tables():
        for key in {**before.rows(table), **after.rows(table)}:
            _tell_row(game, before, table, key)
    if any(getattr(before, name) != getattr(after, name) for name in settings):
        game.say(after.audience, "house.changed", changes=_changes(game, before, after, settings))
        game.system.after_settings(game, before)


def _tell_row(game: Game[House], earlier: House, table: str, key: str) -> None:
    before, after = earlier.rows(table).get(key), game.house.rows(table).get(key)
    if before == after:
        return
    were, are = (
        readers_of(game, each, table, key) if key in each.rows(table) else () for each in (earlier, game.house)
    )
    if before and after:
        changes = _changes(game, before, after, describe(type(after)))
        game.say(narrowed(were, are), "house.row-changed", row=after.title(key), changes=changes)
    if after and (not before or are == PUBLIC != were):
        game.say(are, "house.row-added", row=after.title(key))
    if before and (not after or were == PUBLIC != are):
        game.say(were, "house.row-made-secret" if after else "house.row-deleted", row=before.title(key))


def _row_kind(game: Game[House], table: str) -> type[Row]:
    tables = game.house.tables()
    if table not in tables:
        raise unknown(message("input.house-table"), table, tables)
    return tables[table]


def _changes(game: Game[House], before: Model, after: Model, fields: Iterable[str]) -> Listing:
    kind, changes = type(after), list[Value]()
    for name in fields:
        changes += field_changes(game, kind, describe(kind)[name], getattr(before, name), getattr(after, name))
    if not changes:
        raise Unchanged
    return Listing(tuple(changes))


def _differing(model: Model, defaults: Data) -> Data:
    return {name: value for name, value in model if name in defaults and value != defaults[name]}


def _overrides(game: Game[House]) -> Data:
    return overrides_of(game.system.house, game.lookup(HouseRules, HOUSE_ID))


def _shipped(game: Game[House], table: str) -> dict[str, Row]:
    rows: dict[str, Row] = describe(game.system.house)[table].default
    return rows


def _store_row(game: Game[House], table: str, key: str, row: Row | None) -> None:
    """A row that is again as we ship it leaves no override, and so follows our later corrections."""
    overrides, shipped = _overrides(game), _shipped(game, table).get(key)
    rows = overrides.pop(table, {})
    if row == shipped:
        rows.pop(key, None)
    else:
        rows[key] = _override(row, shipped)
    _store(game, overrides | {table: rows} if rows else overrides)


def _override(row: Row | None, shipped: Row | None) -> Data | None:
    if row is None:
        return None
    return _differing(row, dict(shipped)) if shipped else row.model_dump(mode="json", exclude_defaults=True)


def _store(game: Game[House], overrides: Data) -> None:
    text = json.dumps(overrides, default=to_jsonable_python)
    game.put(HouseRules(id=HOUSE_ID, house_version=game.system.house.version(), overrides=text))
    game.house.check()
