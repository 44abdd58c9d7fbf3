"""The place that a bundle's rows take among a campaign's."""

from collections.abc import Mapping
from itertools import chain, count
from typing import Any, TypeVar

from paravent.engine.builtin.house_edits import key_from_name
from paravent.engine.model.base import Data, Model
from paravent.engine.model.fields import FieldSpec, describe
from paravent.engine.model.house import House, Place, Row, row_fields
from paravent.engine.play.permissions import require_keys
from paravent.story.bundles.bundle import Bundle, upgraded
from paravent.text.matching import fold
from paravent.text.message import Refusal, Value, message
from paravent.text.spans import in_each_language

M = TypeVar("M", bound=Model)


def shipped_row(house: House, table: str, key: str) -> Row | None:
    rows: dict[str, Row] = describe(type(house))[table].default
    return rows.get(key)


class RowMerge:
    """A campaign's tables, as they will be once they have what a bundle needs.

    A row that we ship is the same row in every campaign. A home-made one is known by its name, whatever its key.
    """

    def __init__(self, house: House, bundle: Bundle) -> None:
        self._house = house
        require_keys(bundle.rows, house.tables())
        self._packed = upgraded(type(house), bundle.house_version, bundle.rows)
        self._tables = {table: dict(house.rows(table)) for table in house.tables()}
        self._keys: dict[Place, str] = {}
        self._by_name = {
            (table, fold(name)): key
            for table, rows in self._tables.items()
            for key, row in rows.items()
            for name in in_each_language(row.title(key))
        }
        self._unlinked: list[Place] = []  # rows that still name others by the bundle's keys
        self.differing: list[Value] = []  # the campaign's own rows, which stand in for others of the same name

    def linked(self, user: M) -> M:
        """The same sheet or row, naming the campaign's rows. Those that the campaign lacks are added."""
        return user.changed(self.linked_values(type(user), vars(user)))

    def linked_values(self, kind: type[Model], values: Data) -> Data:
        specs = (spec for spec in row_fields(kind) if spec.name in values)
        return values | {spec.name: self._linked_value(spec, values[spec.name]) for spec in specs}

    def replace(self, rows: Mapping[Place, Data]) -> None:
        for (table, key), fields in rows.items():
            self._put(table, key, self._read(table, key, fields))

    def keep_new_rows_secret(self) -> None:
        self.house()  # which adds the rows that they name
        for table, rows in self._tables.items():
            rows |= {k: row.changed({"secret": True}) for k, row in rows.items() if k not in self._house.rows(table)}

    def house(self) -> House:
        while self._unlinked:
            table, key = self._unlinked.pop()
            self._tables[table][key] = self.linked(self._tables[table][key])
        return self._house.changed(self._tables)

    def _linked_value(self, spec: FieldSpec, value: Any) -> Any:
        keys = [self._key_here(spec.target, key) for key in spec.items(value)]
        if spec.counted:
            return dict(zip(keys, value.values(), strict=True))
        return tuple(keys) if spec.many else next(iter(keys), value)

    def _key_here(self, table: str, key: str) -> str:
        if (table, key) in self._keys:
            return self._keys[table, key]
        fields = self._packed.get(table, {}).get(key)
        if fields is None and key in self._tables[table]:
            return key
        if fields is None and not shipped_row(self._house, table, key):
            raise Refusal("bundle.refused.missing-row", row=key)
        row = self._read(table, key, fields or {})
        if not (here := self._counterpart(table, key, row)):
            return self._put(table, key, row)
        own, unnamed = self._tables[table][here], {"name": "", "ours": False, "secret": False}
        if own.changed(unnamed) != row.changed(unnamed):
            self.differing.append(own.title(here))
        self._keys[table, key] = here
        return here

    def _read(self, table: str, key: str, fields: Data) -> Row:
        kind, shipped = self._house.tables()[table], shipped_row(self._house, table, key)
        require_keys(fields, describe(kind))
        row = kind.read(dict(shipped or {}) | fields)
        if not (shipped or key_from_name(row.name)):
            raise kind.fault("name", message("input.missing"))
        return row

    def _counterpart(self, table: str, key: str, row: Row) -> str:
        if key in self._tables[table] and shipped_row(self._house, table, key):
            return key
        found = (self._by_name.get((table, fold(name))) for name in in_each_language(row.title(key)))
        return next(filter(None, found), "")

    def _put(self, table: str, key: str, row: Row) -> str:
        here = self._counterpart(table, key, row) or self._free_key(table, key, row)
        if (replaced := self._tables[table].get(here)) and replaced.secret:
            row = row.changed({"secret": True})
        self._tables[table][here], self._keys[table, key] = row, here
        self._by_name |= {(table, fold(name)): here for name in in_each_language(row.title(here))}
        if (table, here) not in self._unlinked:
            self._unlinked.append((table, here))
        return here

    def _free_key(self, table: str, key: str, row: Row) -> str:
        if shipped_row(self._house, table, key):
            return key
        stem = key_from_name(row.name)
        keys = chain([stem], (f"{stem[:75]}_{n}" for n in count(2)))
        return next(k for k in keys if k not in self._tables[table] and not shipped_row(self._house, table, k))
