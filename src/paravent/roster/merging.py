"""Many characters written at once, from rows that name things as people do: by their words, never by id."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, NamedTuple

from paravent.engine.builtin.sheet_edits import save
from paravent.engine.model.base import Data
from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.seats import Id
from paravent.engine.play.game import Game
from paravent.engine.play.permissions import require_keys
from paravent.roster.batch import Batch
from paravent.roster.layout import Layout
from paravent.roster.recognising import Cast, Renaming
from paravent.roster.vocabulary import Vocabulary
from paravent.text.matching import fold
from paravent.text.message import Refusal, message

_MOST_SUGGESTIONS = 30  # each compares a word with every name


class RowFault(NamedTuple):
    line: int
    field: str
    refusal: Refusal


class Merge:
    """Writes the rows into a game, going on past each fault so as to name them all."""

    def __init__(self, game: Game[Any], roster: Layout, rows: Mapping[int, Data], renamed: Collection[int]) -> None:
        self.roster = roster
        self.faults: list[RowFault] = []
        self.ids: dict[int, Id] = {}  # the character of each line
        self._game = Batch(game)
        self._specs = self.roster.specs(game)
        self._links = [name for name, spec in self._specs.items() if spec.target == Character.kind]
        self._words = {
            name: Vocabulary(self._game, roster.kind, spec, roster.synonyms.get(name, {}))
            for name, spec in self._specs.items()
            if spec.shape in ("entity", "row")
        }
        self._first: dict[tuple[str, str], int] = {}  # the line on which a field first had a value
        self.renamings: list[Renaming] = []  # those that the rows may mean, confirmed or not
        self._write_all(rows, renamed)
        self.faults.sort(key=attrgetter("line"))

    @property
    def changes_anything(self) -> bool:
        return bool(self._game.changes)

    @property
    def added(self) -> dict[str, list[str]]:
        """By field, the words that make a new sheet or a new row of a table."""
        return {name: words.added for name, words in self._words.items() if words.added}

    def _write_all(self, rows: Mapping[int, Data], renamed: Collection[int]) -> None:
        sound = {}
        for line, row in rows.items():
            with self._noting(line):
                sound[line] = self._checked(row)
        cast = Cast(self._game.find(self.roster.kind), self.roster.number, sound.values())
        self.renamings = list(filter(None, map(cast.renaming, sound.values())))
        for line, row in sound.items():
            with self._noting(line):
                self._write(line, cast.character_of(row, renamed), row)
        # Only now can a row name a character from further down. One whose own row is faulty is no second fault.
        faulty = [str(row.get("name")) for line, row in rows.items() if line not in self.ids]
        for name in self._links:
            self._words[name].refresh(excused=faulty)
        for line, row in sound.items():
            with self._noting(line):
                links = self._resolved(line, {name: row[name] for name in self._links if name in row})
                if line in self.ids:
                    self._edit(self._game.get(Sheet, self.ids[line]), links)

    @contextmanager
    def _noting(self, line: int, name: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.faults.append(RowFault(line, name or refusal.field, refusal.with_traceback(None)))

    def _checked(self, row: Data) -> Data:
        require_keys(row, self._specs)
        for name, value in row.items():
            spec = self._specs[name]
            if name in ("name", *self.roster.unique, *self.roster.through):
                fits = value is None or type(value) is (int if spec.shape == "number" else str)
            elif name in self._words:
                shape = dict if spec.counted else list | tuple if spec.many else str
                fits = isinstance(value, shape) and all(isinstance(word, str) for word in spec.items(value))
            else:
                fits = True
            if not fits:
                raise self.roster.kind.fault(name, message("input.invalid"))
        if not row.get("name"):
            raise self.roster.kind.fault("name", message("input.missing"))
        return row

    def _write(self, line: int, before: Character | None, row: Data) -> None:
        roster, game = self.roster, self._game
        left_alone = {*self._links, *(roster.kept if before else ())}
        given = {name: value for name, value in row.items() if name not in left_alone}
        given = {name: value for name, value in given.items() if name not in roster.unique or value not in (None, "")}
        values = self._resolved(line, {name: value for name, value in given.items() if name not in roster.through})
        for name, holder in roster.through.items():
            if given.get(name) and values.get(holder):
                with self._noting(line, name):
                    self._write_through(line, game.get(Sheet, values[holder]), name, given[name])
        for name in ("name", *roster.unique):
            # Stored names may fold alike, so that a known character is told apart by their id.
            value = before.id if before and name == "name" else fold(str(values.get(name)))
            if name in values and (first := self._first.setdefault((name, value), line)) != line:
                raise Refusal("import.twice", line=first).about(name)
        if before:
            self._edit(game.get(Sheet, before.id), values)
            self.ids[line] = before.id
            return
        sheet = roster.kind.read(values | game.birth(roster.kind))
        save(game, None, sheet)
        self.ids[line] = sheet.id
        for name in roster.unique:
            # A game may give a newcomer another code, as it does for a clone; but this one may be printed already.
            if name in values and getattr(game.get(Sheet, sheet.id), name) != getattr(sheet, name):
                raise Refusal("import.taken").about(name)

    def _write_through(self, line: int, sheet: Sheet, name: str, value: str) -> None:
        first, said = self._first.setdefault((name, sheet.id), line), getattr(sheet, name)
        if fold(said) != fold(value):
            if first != line:
                raise Refusal("import.disagrees", name=sheet.named, value=said, line=first)
            self._edit(sheet, {name: value})

    def _edit(self, sheet: Sheet, values: Data) -> None:
        edited = sheet.read(vars(sheet) | values)
        if edited != sheet:
            save(self._game, sheet, edited)

    def _resolved(self, line: int, given: Data) -> Data:
        values = {}
        for name, value in given.items():
            spec = self._specs[name]
            if name not in self._words:
                values[name] = value
                continue
            keys = {}
            for word in spec.items(value):
                with self._noting(line, name):
                    if key := self._key(name, word):
                        keys[word] = key
            if spec.counted:
                values[name] = {key: value[word] for word, key in keys.items()}
                if len(values[name]) < len(keys):
                    self.faults.append(RowFault(line, name, Refusal("input.repeated")))
            else:
                values[name] = tuple(dict.fromkeys(keys.values())) if spec.many else keys.get(value, "")
        return values

    def _key(self, name: str, word: str) -> str:
        words = self._words[name]
        if (key := words.get(word)) is not None:
            return key
        if name in self.roster.growing:
            return words.add(word)
        raise words.refusal_of(word, suggest=len(self.faults) < _MOST_SUGGESTIONS)
