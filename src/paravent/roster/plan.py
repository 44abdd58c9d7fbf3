"""What importing a table would do, found by running the import on a game that is then thrown away."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import attrgetter
from typing import Any, NamedTuple

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.fields import Mark, describe
from paravent.engine.play.field_display import display
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.ledger import Ledger
from paravent.roster.cells import value_of
from paravent.roster.headers import may_be_name
from paravent.roster.importing import ImportRoster, roster_of
from paravent.roster.merging import Merge, RowFault
from paravent.roster.table import Column, Table, labels
from paravent.roster.vocabulary import one_typo_apart
from paravent.system import System
from paravent.text.matching import fold
from paravent.text.message import Listing, Message, Refusal, Value, message


class Fault(NamedTuple):
    line: int
    column: str
    value: str
    cause: Message

    @property
    def words(self) -> Message:
        quoted = self.value and "word" not in self.cause.values  # a cause that names a word quotes it already
        key = "import.at-cell" if quoted else "import.at-column" if self.column else "import.at-line"
        value = self.value if len(self.value) <= 60 else self.value[:59] + "…"
        return message(key, line=self.line, column=self.column, value=value, cause=self.cause)


class Outcome(NamedTuple):
    """A sheet as it will be, and what changes in it."""

    sheet: Sheet
    is_new: bool
    details: Listing


class Tally(NamedTuple):
    created: int
    updated: int
    unchanged: int
    seats: int

    def __str__(self) -> str:
        return "-".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> "Tally | None":
        return cls(*map(int, text.split("-"))) if re.fullmatch(r"([0-9]{1,4}-){3}[0-9]{1,4}", text) else None

    @property
    def words(self) -> Message:
        counts = {name: message(f"import.count.{name}", count=getattr(self, name)) for name in self._fields[:3]}
        return message("import.tally", seats=self.seats, **counts)


def new_game(system: System, ledger: Ledger) -> Game[Any]:
    return Game(system, ledger, Occasion(seed="preview", number=ledger.last_number() + 1))


@dataclass
class Plan:
    game: Game[Any]
    table: Table
    renamed: Sequence[int] = ()  # the numbers of the characters whose new name is meant

    def __post_init__(self) -> None:
        self.roster, self.labels = roster_of(self.game), labels(self.game)
        self._specs = self.roster.specs(self.game)
        self._columns = self._columns_by_field()
        self.faults = list(self._header_faults())
        self.rows = {} if self.faults else {line: self._row(line, cells) for line, cells in self.table.rows.items()}
        self._merge = Merge(self.game, self.roster, self.rows, self.renamed)
        self.renamings, self.added = self._merge.renamings, self._merge.added
        named = {(fault.line, fault.column) for fault in self.faults}
        found = [self._placed(fault) for fault in self._merge.faults]
        self.faults += [fault for fault in found if (fault.line, fault.column) not in named]
        self.faults.sort(key=attrgetter("line"))

    @property
    def action(self) -> ImportRoster | None:
        """None if the campaign is already as the file says."""
        fields = {"rows": list(self.rows.values()), "renamed": self.renamed}
        return ImportRoster.read(fields) if self._merge.changes_anything else None

    @property
    def faulty_lines(self) -> int:
        return len({fault.line for fault in self.faults})

    def require_sound(self) -> None:
        if self.faults:
            raise Refusal("import.refused", count=self.faulty_lines, first=self.faults[0].words)

    def tally(self, seats: int) -> Tally:
        pairs = [(self.game.ledger.get(character.id), character) for character in self.characters]
        created, unchanged = sum(old is None for old, _ in pairs), sum(old == new for old, new in pairs)
        return Tally(created, len(pairs) - created - unchanged, unchanged, seats)

    @property
    def ignored(self) -> list[str]:
        return [column.title for column in self.table.columns if column.field not in self._columns]

    @property
    def characters(self) -> list[Character]:
        """Those of the file, as they will be."""
        return [self.game.get(Character, id) for id in self._merge.ids.values()]

    def outcomes(self) -> list[Outcome]:
        """The characters who are created or changed, then the sheets that change through them."""
        others = [each for each in self.game.changes.values() if isinstance(each, Sheet)]
        sheets = [*self.characters, *(each for each in others if not isinstance(each, Character))]
        pairs = ((self.game.ledger.get(sheet.id), sheet) for sheet in sheets)
        return [Outcome(new, old is None, Listing(tuple(self._details(old, new)))) for old, new in pairs if old != new]

    def notes(self) -> Iterator[Message]:
        """What is no fault, but may surprise."""
        yield from self.table.notes
        for column in self.table.columns:
            if "name" in self._columns and not column.field and may_be_name(column.header):
                yield message("import.note.name", taken=self._columns["name"][0].title, left=column.title)
        lone = tuple(line for line, cells in self.table.rows.items() if sum(map(bool, cells)) == 1)
        if lone and len(lone) * 2 < len(self.rows):
            yield message("import.note.lone", count=len(lone), lines=Listing(lone))
        for name, holder in self.roster.through.items():
            if any(row.get(name) and not row.get(holder) for row in self.rows.values()) or (
                name not in self._columns and any(column.field == name for column in self.table.columns)
            ):
                yield message("import.note.no-holder", field=self.labels[name], holder=self.labels[holder])
        for words in self.added.values():
            for one, other in combinations(words, 2):
                if one_typo_apart(fold(one), fold(other)):
                    yield message("import.note.alike", one=one, other=other)
        kept = tuple(self.labels[name] for name in self.roster.kept if name in self._columns)
        if kept and any(self.game.ledger.get(each.id) for each in self.characters):
            yield message("import.note.kept", fields=Listing(kept))

    def _columns_by_field(self) -> dict[str, list[Column]]:
        columns = {name: [each for each in self.table.columns if each.field == name] for name in self._specs}
        return {name: each for name, each in columns.items() if each and columns[self.roster.through.get(name, name)]}

    def _header_faults(self) -> Iterator[Fault]:
        if "name" not in self._columns:
            headers = Listing(tuple(column.title for column in self.table.columns[:8]))
            yield Fault(self.table.line, "", "", message("import.no-name", headers=headers))
        for name, columns in self._columns.items():
            if len(columns) > 1 and not self._specs[name].many:
                titles = Listing(tuple(f"{column.title} ({column.letter})" for column in columns))
                cause = message("import.two-columns", columns=titles, field=self.labels[name])
                yield Fault(self.table.line, "", "", cause)

    def _row(self, line: int, cells: Sequence[str]) -> Data:
        if self.table.width is not None and any(cells[self.table.width :]):
            self.faults.append(Fault(line, "", "", message("import.too-many-cells")))
        if line in self.table.likely_totals:
            self.faults.append(Fault(line, "", "", message("import.likely-total")))
        row = {}
        for name, columns in self._columns.items():
            try:
                row[name] = value_of(self._specs[name], [column.cell(cells) for column in columns])
            except Refusal as refusal:
                self.faults.append(self._placed(RowFault(line, name, refusal)))
        return row

    def _placed(self, fault: RowFault) -> Fault:
        columns, refusal = self._columns.get(fault.field, []), fault.refusal
        cause = refusal.cause if columns and isinstance(refusal.cause, Message) else refusal.message
        value = ", ".join(filter(None, (column.cell(self.table.rows[fault.line]) for column in columns)))
        return Fault(fault.line, ", ".join(column.title for column in columns), value, cause)

    def _details(self, before: object, sheet: Sheet) -> Iterator[Value]:
        kind = type(sheet)
        for name, spec in describe(kind).items():
            old, new = getattr(before, name, spec.default), getattr(sheet, name)
            # A newcomer's name is shown already, and the codes that they are given here are not the real ones.
            if old == new or (before is None and name in ("name", *self.roster.unique) and name != self.roster.number):
                continue
            was, now = (display(self.game, kind, spec, value) for value in (old, new))
            if Mark.LONG in spec.marks or (before is None and spec.shape == "flag"):
                yield kind.label(name)
            elif before is None:
                yield message("import.detail", field=kind.label(name), value=now)
            else:
                yield message("value.change", field=kind.label(name), old=was, new=now)
