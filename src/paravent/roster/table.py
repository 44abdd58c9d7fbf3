"""The table of characters within a file: its columns, and its rows without titles or totals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from openpyxl.utils import get_column_letter

from paravent.engine.game import Game
from paravent.roster.grids import Grid, read_grids
from paravent.roster.headers import Headings
from paravent.roster.importing import MOST_ROWS, roster_of
from paravent.text.matching import fold
from paravent.text.message import Listing, Message, Refusal, Value, message
from paravent.text.spans import in_each_language

_TOTALS = {"total", "totaux", "totals", "total general", "grand total", "sous-total", "subtotal", "somme", "sum"}


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    field: str  # empty if it is ignored

    @property
    def letter(self) -> str:
        return get_column_letter(self.index + 1)

    @property
    def title(self) -> str:
        return " ".join(self.header.split())[:60] or self.letter

    def cell(self, row: Sequence[str]) -> str:
        return row[self.index] if self.index < len(row) else ""


@dataclass(frozen=True)
class Table:
    line: int  # of the header
    columns: Sequence[Column]
    rows: Mapping[int, Sequence[str]]
    width: int | None  # in a CSV, a cell past the header shows that the row was split in the wrong places
    notes: Sequence[Message]

    def mapped(self, fields: Mapping[int, str]) -> "Table":
        return replace(self, columns=[replace(each, field=fields.get(each.index, each.field)) for each in self.columns])


def labels(game: Game[Any]) -> dict[str, Value]:
    roster = roster_of(game)
    return {name: roster.owner(game, name).label(name) for name in roster.headers}


def read_table(game: Game[Any], data: bytes) -> Table:
    headings, grids = _headings(game), read_grids(data)
    found = [(*headings.best_row(grid.rows), grid) for grid in grids]
    _, line, grid = max(found, key=lambda each: each[0], default=((0, 0), 0, Grid()))
    if grid.broken:
        raise grid.broken
    header = grid.rows.get(line, [])
    rows = {number: cells for number, cells in grid.rows.items() if number > line and not _repeats(header, cells)}
    notes = []
    if others := tuple(other.sheet for other in grids if other.sheet and other.rows and other is not grid):
        notes.append(message("import.note.sheets", sheet=grid.sheet, others=Listing(others)))
    for number in [number for number, cells in rows.items() if _is_total(cells)]:
        notes.append(message("import.note.total", line=number))
        del rows[number]
    if not rows:
        raise Refusal("import.empty")
    if len(rows) > MOST_ROWS:
        raise Refusal("import.too-many-rows", limit=MOST_ROWS)
    fields = headings.guess(header)
    columns = [
        Column(index, cells[0], fields[index] if cells[0] else "")
        for index, cells in enumerate(zip_longest(header, *rows.values(), fillvalue=""))
        if any(cells)
    ]
    return Table(line, columns, rows, None if grid.sheet else len(header), notes)


def _headings(game: Game[Any]) -> Headings:
    roster = roster_of(game)
    words = {name: (name, *in_each_language(label), *roster.headers[name]) for name, label in labels(game).items()}
    return Headings.of(words, frozenset(name for name, spec in roster.specs(game).items() if spec.many))


def _repeats(header: Sequence[str], cells: Sequence[str]) -> bool:
    """The header again, as at the top of each printed page, or a rule drawn under it."""
    same = all(fold(one) == fold(other) for one, other in zip_longest(header, cells, fillvalue=""))
    return same or not "".join(cells).strip("-=_ ")


def _is_total(cells: Sequence[str]) -> bool:
    """The word, and nothing but figures: a character may well work for Total."""
    first, *rest = filter(None, cells)
    return fold(first).strip(" :") in _TOTALS and not any(text[0].isalpha() for text in rest)
