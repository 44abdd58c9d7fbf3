"""Many characters written at once, from rows that name things as people do: by their words, never by id."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

from annotated_types import MaxLen

from paravent.engine.actions import Action, By
from paravent.engine.authority import require_keys
from paravent.engine.entities import Character, Entity, Sheet
from paravent.engine.fields import FieldSpec, describe
from paravent.engine.game import E, Game
from paravent.engine.given import Given
from paravent.engine.house_edits import SetRow
from paravent.engine.journal import lookup
from paravent.engine.ledger import MemoryLedger
from paravent.engine.models import Data, label
from paravent.engine.seats import GM_ONLY, Id, only
from paravent.engine.sheets import save
from paravent.text.matching import fold, unknown
from paravent.text.message import Message, Refusal, Value, message
from paravent.text.spans import in_each_language

MOST_ROWS = 1_000
MOST_NEW_WORDS = 200
_MOST_SUGGESTIONS = 30  # each compares a word with every name


@dataclass(frozen=True)
class Roster:
    """What a game says of its characters in a spreadsheet."""

    kind: type[Character]
    headers: Mapping[str, Sequence[str]]  # each field that may have a column, with the words that head it
    number: str = ""  # the field that identifies a character better than their name
    unique: Sequence[str] = ()
    kept: Sequence[str] = ()  # given at creation; afterwards, only play changes them
    secret: Sequence[str] = ()  # never exported
    growing: Sequence[str] = ()  # fields in which an unknown word makes a new sheet, or a new row of its table
    through: Mapping[str, str] = field(default_factory=dict)  # a column that belongs to the sheet named in another
    synonyms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # field -> word -> key

    def owner(self, game: Game[Any], name: str) -> type[Sheet]:
        return game.system.sheets[describe(self.kind)[self.through[name]].target] if name in self.through else self.kind

    def specs(self, game: Game[Any]) -> dict[str, FieldSpec]:
        return {name: describe(self.owner(game, name))[name] for name in self.headers}


def roster_of(game: Game[Any]) -> Roster:
    if game.system.roster is None:
        raise Refusal("import.no-roster", game=game.system.title)
    return game.system.roster


class RowFault(NamedTuple):
    line: int
    field: str
    cause: Message


class ImportRoster(Action):
    do = "import_roster"
    by = By.GM

    rows: Annotated[tuple[Given, ...], MaxLen(MOST_ROWS)]

    def run(self, game: Game[Any]) -> None:
        merge = Merge(game, dict(enumerate(self.rows, 1)))
        if merge.faults:
            raise Refusal("import.at-line", line=merge.faults[0].line, cause=merge.faults[0].cause)
        if not merge.changes_anything:
            raise Refusal("sheet.unchanged")
        lines = game.lines.copy()
        game.lines.clear()
        game.say(GM_ONLY, "import.line.done", count=len(self.rows))
        if created := [game.get(Sheet, id) for id in merge.ids.values() if game.ledger.get(id) is None]:
            game.say(GM_ONLY, "import.line.created", count=len(created), names=created)
        # Nobody plays a newcomer yet, so that one line does for all that only they would have been told.
        newcomers = set(only(*(sheet.id for sheet in created))) - set(GM_ONLY)
        for line in lines:
            players = {key for form in line.forms for key in form.audience} - set(GM_ONLY)
            if not (players and players <= newcomers):
                game.tell(line)


class Merge:
    """Writes the rows into a game, going on past each fault so as to name them all."""

    def __init__(self, game: Game[Any], rows: Mapping[int, Data]) -> None:
        self.roster = roster_of(game)
        self.faults: list[RowFault] = []
        self.ids: dict[int, Id] = {}  # the character of each line
        self.added: dict[str, list[str]] = defaultdict(list)  # by field
        self._game = _Batch(game)
        self._specs = self.roster.specs(game)
        self._links = [name for name, spec in self._specs.items() if spec.target == Character.kind]
        self._words = {name: self._vocabulary(name) for name in self._specs}
        self._established = {name: dict(words) for name, words in self._words.items()}
        self._first: dict[tuple[str, str], int] = {}  # the line on which a field first had a value
        self._write_all(rows)
        self.faults.sort(key=attrgetter("line"))

    @property
    def changes_anything(self) -> bool:
        return bool(self._game.changes)

    def _write_all(self, rows: Mapping[int, Data]) -> None:
        sound = {}
        for line, row in rows.items():
            with self._noting(line):
                sound[line] = self._checked(row)
        known = self._matches(sound)
        for line, row in sound.items():
            with self._noting(line):
                self._write(line, known.get(line), row)
        # Only now can a row name a character from further down. One whose own row is faulty is no second fault.
        faulty = {fold(str(row.get("name"))): "" for line, row in rows.items() if line not in self.ids}
        self._words |= {name: faulty | self._vocabulary(name) for name in self._links}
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
            self.faults.append(RowFault(line, name or refusal.field, refusal.message))

    def _checked(self, row: Data) -> Data:
        require_keys(row, self._specs)
        for name, value in row.items():
            spec = self._specs[name]
            if name in ("name", *self.roster.unique, *self.roster.through):
                fits = value is None or type(value) is (int if spec.shape == "number" else str)
            elif spec.shape in ("entity", "row"):
                shape = dict if spec.counted else list | tuple if spec.many else str
                fits = isinstance(value, shape) and all(isinstance(word, str) for word in spec.items(value))
            else:
                fits = True
            if not fits:
                raise self.roster.kind.fault(name, message("input.invalid"))
        if not row.get("name"):
            raise self.roster.kind.fault("name", message("input.missing"))
        return row

    def _matches(self, rows: Mapping[int, Data]) -> dict[int, Character]:
        """By number first. A name that no number claims still finds its character, who may so get a new number."""
        number, everyone = self.roster.number, self._game.find(self.roster.kind)
        by_number = {getattr(each, number): each for each in everyone if number and getattr(each, number) is not None}
        found = {line: by_number[row[number]] for line, row in rows.items() if row.get(number) in by_number}
        claimed = {each.id for each in found.values()}
        by_name = {fold(each.name): each for each in everyone if each.id not in claimed}
        return {line: by_name[name] for line, row in rows.items() if (name := fold(row["name"])) in by_name} | found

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
            if name in values and (first := self._first.setdefault((name, fold(str(values[name]))), line)) != line:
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
            if spec.shape not in ("entity", "row"):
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
                    self.faults.append(RowFault(line, name, message("input.repeated")))
            else:
                values[name] = tuple(dict.fromkeys(keys.values())) if spec.many else keys.get(value, "")
        return values

    def _vocabulary(self, name: str) -> dict[str, str]:
        """Each way to name a sheet or a row, folded, with its id or key."""
        spec, game = self._specs[name], self._game
        if spec.shape == "entity":
            return {fold(sheet.name): sheet.id for sheet in game.find(game.system.sheets[spec.target])}
        rows = game.house.rows(spec.target) if spec.shape == "row" else {}
        words = {fold(word): key for word, key in self.roster.synonyms.get(name, {}).items() if key in rows}
        words |= {fold(word): key for key in rows for word in (key, key.replace("_", " "))}
        return words | {fold(word): key for key, row in rows.items() for word in in_each_language(row.title(key))}

    def _title(self, spec: FieldSpec, key: str) -> Value:
        game = self._game
        return game.get(Sheet, key).named if spec.shape == "entity" else game.house.title(spec.target, key)

    def _key(self, name: str, word: str) -> str:
        spec, game, folded = self._specs[name], self._game, fold(word)
        if folded in self._words[name]:
            return self._words[name][folded]
        if name not in self.roster.growing:
            keys = set(self._words[name].values()) - {""} if len(self.faults) < _MOST_SUGGESTIONS else ()
            titles = sorted(title for key in keys for title in in_each_language(self._title(spec, key)))
            kind = spec.target if spec.shape == "entity" else game.house.tables()[spec.target].kind
            raise unknown(label(self.roster.kind, "kind", kind), word, titles)
        for other, key in self._established[name].items():
            if one_typo_apart(folded, other):
                raise Refusal("import.typo", word=word, nearest=self._title(spec, key))
        if len(self.added[name]) >= MOST_NEW_WORDS:
            raise Refusal("import.too-many-new", limit=MOST_NEW_WORDS)
        if spec.shape == "entity":
            sheet = game.system.sheets[spec.target]
            save(game, None, sheet.read({"name": word} | game.birth(sheet)))
        else:
            SetRow(table=spec.target, values={"name": word}).run(game)
        self.added[name].append(word)
        self._words[name] = self._vocabulary(name)
        return self._words[name].get(folded, "")


def one_typo_apart(one: str, other: str) -> bool:
    """A letter added, dropped, changed or swapped. Short words and numbered ones differ that little on purpose."""
    if min(len(one), len(other)) < 4:
        return False
    start = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    a, b = one[start:], other[start:]
    if a == b or (a[:1] + b[:1]).strip().isdigit() or (one[start - 1] == " " and len(a) == len(b) == 1):
        return False
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


class _Batch(Game[Any]):
    """The same game, with an index of its changes: going through them all at each look-up would take minutes."""

    def __init__(self, game: Game[Any]) -> None:
        vars(self).update(vars(game))
        self._changed = MemoryLedger()
        self._youngest: dict[str, Entity] = {}
        for entity in filter(None, game.changes.values()):
            self._index(entity)

    def _index(self, entity: Entity) -> None:
        self._changed.apply({entity.id: entity})
        self._youngest[entity.kind] = max(entity, self._youngest.get(entity.kind, entity), key=attrgetter("born"))

    def put(self, entity: E) -> E:
        self._index(entity)
        return super().put(entity)

    def remove(self, entity: Entity) -> None:
        self._changed.apply({entity.id: None})
        super().remove(entity)

    def find(self, kind: type[E], key: str = "") -> list[E]:
        found: list[Any] = [entity for entity in self.ledger.find(kind.kind, key) if entity.id not in self.changes]
        found += self._changed.find(kind.kind, key)
        self.reads.update([lookup(kind.kind, key), *(entity.id for entity in found)])
        return sorted(found, key=attrgetter("born"))

    def birth(self, kind: type[Entity]) -> dict[str, Any]:
        alone: Game[Any] = Game(self.system, self.ledger, self.occasion)
        if kind.kind in self._youngest:
            alone.put(self._youngest[kind.kind])
        return alone.birth(kind)
