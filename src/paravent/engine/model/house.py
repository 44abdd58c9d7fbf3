"""House rules: typed settings and tables, of which a campaign stores only what it changes."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeAlias, get_args

from pydantic import Field

from paravent.engine.model.base import Model, label
from paravent.engine.model.fields import FieldSpec, Flag, Label, Mark, describe
from paravent.engine.model.seats import PUBLIC, Audience
from paravent.text.matching import unknown
from paravent.text.message import Refusal, Value

Place: TypeAlias = tuple[str, str]  # a table, and the key of one of its rows


class Row(Model):
    kind: ClassVar[str]

    name: Label = ""  # a row that we ship is named by the catalogues, until the campaign names it
    ours: Annotated[bool, Mark.INTERNAL] = False  # the book has no such row
    secret: Annotated[Flag, Mark.RARE] = False  # only from players whose sheets do not hold it

    @classmethod
    def label_scope(cls) -> str:
        return cls.kind

    def title(self, key: str) -> Value:
        return self.name or label(type(self), self.kind, key)


def shipped(file: Path, table: str, kind: type[Row]) -> Any:
    """The default of a table's field."""
    rows = tomllib.loads(file.read_text(encoding="utf-8"))[table]
    return Field(default_factory=lambda: {key: kind.read(row) for key, row in rows.items()})


class House(Model):
    """A field typed `dict[str, SomeRow]` is a table; every other is a setting."""

    audience: ClassVar[Audience] = PUBLIC

    @property
    def round_length(self) -> int:
        """In seconds."""
        return 6

    def rounds_in(self, seconds: int) -> int:
        """A round that is begun counts whole."""
        return -(-seconds // self.round_length)

    @classmethod
    @cache
    def tables(cls) -> dict[str, type[Row]]:
        rows = {name: get_args(info.annotation)[-1:] for name, info in cls.model_fields.items()}
        return {
            name: row[0] for name, row in rows.items() if row and isinstance(row[0], type) and Row in row[0].__mro__
        }

    @classmethod
    def settings(cls) -> dict[str, FieldSpec]:
        return {name: spec for name, spec in describe(cls).items() if name not in cls.tables()}

    @classmethod
    def with_overrides(cls, overrides: Mapping[str, Any]) -> Self:
        """An override of a table maps a key to the fields that differ, or to None for a deleted row."""
        values = dict(overrides)
        for table, kind in cls.tables().items():
            rows = dict(describe(cls)[table].default)
            for key, fields in overrides.get(table, {}).items():
                if fields is None:
                    rows.pop(key, None)
                else:
                    rows[key] = kind.read(dict(rows.get(key, {})) | fields)
            values[table] = rows
        return cls.read(values)

    def rows(self, table: str) -> Mapping[str, Row]:
        rows: Mapping[str, Row] = getattr(self, table)
        return rows

    def title(self, table: str, key: str) -> Value:
        return self.rows(table)[key].title(key)

    def require_row(self, table: str, key: str) -> None:
        if key not in self.rows(table):
            raise unknown(label(type(self), "kind", self.tables()[table].kind), key, self.rows(table))

    def check(self) -> None:
        """Refuses settings and tables that contradict each other."""
        for spec in self.settings().values():
            if self._lacks_row(self, spec):
                raise Refusal("house.row-needed", row=self.label(spec.name))
        for table, kind in self.tables().items():
            for key, row in self.rows(table).items():
                if any(self._lacks_row(row, spec) for spec in describe(kind).values()):
                    raise Refusal("house.row-needed", row=row.title(key))

    def _lacks_row(self, user: Model, spec: FieldSpec) -> bool:
        used = spec.items(getattr(user, spec.name)) if spec.shape == "row" else ()
        return any(key not in self.rows(spec.target) for key in used)


@cache
def row_fields(kind: type[Model]) -> list[FieldSpec]:
    return [spec for spec in describe(kind).values() if spec.shape == "row"]


def named_by(kind: type[Model], values: Mapping[str, Any]) -> Iterator[Place]:
    return ((spec.target, key) for spec in row_fields(kind) for key in spec.items(values.get(spec.name)))


def with_those_they_name(house: House, places: Iterable[Place]) -> list[Place]:
    found = list(dict.fromkeys(places))
    for table, key in found:
        row = house.rows(table)[key]
        found += [place for place in dict.fromkeys(named_by(type(row), vars(row))) if place not in found]
    return found
