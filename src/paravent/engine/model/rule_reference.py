"""The rule reference: what the book says, and apart from it what is ours."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tomllib import loads
from typing import TypeVar

from paravent.text.catalogue import is_worded
from paravent.text.matching import fold
from paravent.text.message import Message
from paravent.text.spans import plain

F = TypeVar("F", bound=Callable[..., object])

NOTES = ("ruling", "house", "option", "gm", "ours")


@dataclass(frozen=True, order=True)
class Function:
    module: str
    name: str


_FUNCTIONS: dict[str, set[Function]] = {}  # by rule, filled as a game is imported


def name_in_reference(rule: str, function: F) -> F:
    _FUNCTIONS.setdefault(rule, set()).add(Function(function.__module__, function.__qualname__))
    return function


@dataclass(frozen=True)
class Rule:
    """Its words are in the catalogues: the title under its id, then `id.text` and one key per note."""

    id: str
    chapter: str

    def worded(self, language: str) -> "WordedRule":
        def words(key: str) -> str:
            return plain(Message(key), language)

        notes = tuple(
            Note(kind, words(f"note.{kind}"), words(key)) for kind in NOTES if is_worded(key := f"{self.id}.{kind}")
        )
        functions = tuple(sorted(_FUNCTIONS.get(self.id, ())))
        return WordedRule(self.id, words(self.chapter), words(self.id), words(f"{self.id}.text"), notes, functions)


@dataclass(frozen=True)
class Note:
    kind: str
    label: str
    text: str


@dataclass(frozen=True)
class WordedRule:
    id: str
    chapter: str
    title: str
    text: str
    notes: tuple[Note, ...]
    functions: tuple[Function, ...]

    def matches(self, query: str) -> bool:
        words = fold(" ".join([self.id, self.title, self.text, *(f"{note.label} {note.text}" for note in self.notes)]))
        return all(word in words for word in fold(query).split())


def read_rules(system: str, file: Path) -> tuple[Rule, ...]:
    chapters = loads(file.read_text(encoding="utf-8"))
    return tuple(
        Rule(f"{system}.{name}", f"{system}.chapter.{chapter}") for chapter, names in chapters.items() for name in names
    )
