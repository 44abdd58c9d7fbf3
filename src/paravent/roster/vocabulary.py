"""The words by which a column names sheets or the rows of a table, and the new ones that it may bring."""

from collections.abc import Iterable, Mapping
from typing import Any

from paravent.engine.builtin.house_edits import SetRow
from paravent.engine.builtin.sheet_edits import save
from paravent.engine.model.base import label
from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import FieldSpec
from paravent.engine.play.game import Game
from paravent.text.matching import fold, unknown
from paravent.text.message import Refusal, Value
from paravent.text.spans import in_each_language

_MOST_NEW_WORDS = 200


class Vocabulary:
    def __init__(self, game: Game[Any], kind: type[Sheet], spec: FieldSpec, synonyms: Mapping[str, str]) -> None:
        self._game, self._kind, self._spec, self._synonyms = game, kind, spec, synonyms
        self._keys = self._read()
        self._established = {fold(word): key for word, key in self._keys.items()}
        self.added: list[str] = []

    def get(self, word: str) -> str | None:
        return self._keys.get(word, self._keys.get(fold(word)))

    def refresh(self, excused: Iterable[str] = ()) -> None:
        """Excused words name nothing, and are no fault."""
        self._keys = dict.fromkeys(map(fold, excused), "") | self._read()

    def refusal_of(self, word: str, *, suggest: bool) -> Refusal:
        spec, keys = self._spec, set(self._keys.values()) - {""} if suggest else ()
        titles = sorted(title for key in keys for title in in_each_language(self._title(key)))
        kind = spec.target if spec.shape == "entity" else self._game.house.tables()[spec.target].kind
        return unknown(label(self._kind, "kind", kind), word, titles)

    def add(self, word: str) -> str:
        """Makes a sheet or a row of that name."""
        spec, game = self._spec, self._game
        for other, key in self._established.items():
            if one_typo_apart(fold(word), other):
                raise Refusal("import.typo", word=word, nearest=self._title(key))
        if len(self.added) >= _MOST_NEW_WORDS:
            raise Refusal("import.too-many-new", limit=_MOST_NEW_WORDS)
        if spec.shape == "entity":
            sheet = game.system.sheets[spec.target]
            save(game, None, sheet.read({"name": word} | game.birth(sheet)))
        else:
            SetRow(table=spec.target, values={"name": word}).run(game)
        self.added.append(word)
        self.refresh()
        return self.get(word) or ""

    def _read(self) -> dict[str, str]:
        """Each way to name a sheet or a row, as it is spelt and folded, with its id or key."""
        spec, game = self._spec, self._game
        if spec.shape == "entity":
            sheets = game.find(game.system.sheets[spec.target])
            # Stored names may fold alike, and then their spelling tells them apart.
            return {fold(sheet.name): sheet.id for sheet in sheets} | {sheet.name: sheet.id for sheet in sheets}
        rows = game.house.rows(spec.target)
        words = {fold(word): key for word, key in self._synonyms.items() if key in rows}
        words |= {fold(word): key for key in rows for word in (key, key.replace("_", " "))}
        titles = {word: key for key, row in rows.items() for word in in_each_language(row.title(key))}
        return words | {fold(word): key for word, key in titles.items()} | titles

    def _title(self, key: str) -> Value:
        spec, game = self._spec, self._game
        return game.get(Sheet, key).named if spec.shape == "entity" else game.house.title(spec.target, key)


def one_typo_apart(one: str, other: str) -> bool:
    """A letter added, dropped, changed or swapped. Short words and numbered ones differ that little on purpose."""
    if min(len(one), len(other)) < 4:
        return False
    start = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    a, b = one[start:], other[start:]
    if a == b or (a[:1] + b[:1]).strip().isdigit() or (one[start - 1] == " " and len(a) == len(b) == 1):
        return False
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
