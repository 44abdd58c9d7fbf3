"""The record of play. Entries are only ever added."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import not_
from typing import Annotated

from pydantic import Field

from paravent.dice.faces import Throw
from paravent.engine.model.base import Data, Model
from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import Audience, Id, Seat
from paravent.text.message import Listing, Message, Sum, Value


@dataclass(frozen=True, slots=True)
class Wording:
    message: Message
    audience: Audience


@dataclass(frozen=True, slots=True)
class Line:
    rule: str
    forms: tuple[Wording, ...]  # the full one, then reduced ones
    # Seconds of game time that had passed since the entry began. Most lines have none, and do not store it.
    after: Annotated[int, Field(ge=0, exclude_if=not_)] = 0

    def read_by(self, seat: Seat) -> Message | None:
        return next((form.message for form in self.forms if seat.reads(form.audience)), None)


@dataclass(frozen=True, slots=True)
class Change:
    before: Entity | None
    after: Entity | None

    @property
    def entity(self) -> Entity:
        entity = self.after or self.before
        assert entity
        return entity

    def touched(self) -> set[str]:
        """The entity, and each look-up whose result it joins or leaves."""
        before, after = (set(lookups(entity)) if entity else set() for entity in (self.before, self.after))
        return {self.entity.id} | (before ^ after)


@dataclass(frozen=True, slots=True)
class Sender:
    """What of its occasion the rules may tell apart, and a replay must therefore restore."""

    is_gm: bool
    characters: tuple[Id, ...]
    real_dice: bool
    at_once: bool
    spends: tuple[tuple[Id, int], ...]


class Entry(Model):
    """One thing that a person did, with all that followed from it at once."""

    id: Id  # unguessable, and the address of its permanent link
    number: int
    at: int  # seconds since 1970
    author: str
    action: Data  # as stored: it is read back only to be redone
    root: Id  # the entry whose prompt this one answers, or else its own id
    permanent: bool
    throws: tuple[Throw, ...]
    lines: tuple[Line, ...]
    rules: tuple[str, ...]
    reads: tuple[str, ...]
    undoes: tuple[Id, ...] = ()
    redoes: Id = ""
    sender: Sender | None = None  # unknown in what earlier formats stored

    @property
    def audience(self) -> frozenset[str]:
        return frozenset(key for line in self.lines for form in line.forms for key in form.audience)


@dataclass(frozen=True)
class Record:
    """An entry, with the entities before and after."""

    entry: Entry
    changes: tuple[Change, ...]
    sequels: tuple["Record", ...] = ()  # further entries of the same request, which a ledger stores each by itself

    def with_sequels(self) -> tuple["Record", ...]:
        return (Record(self.entry, self.changes), *self.sequels) if self.sequels else (self,)

    def touched(self) -> set[str]:
        return {key for change in self.changes for key in change.touched()}


def lookup(kind: str, key: str) -> str:
    return f"{kind}/{key}"


def lookups(entity: Entity) -> Iterator[str]:
    return (lookup(entity.kind, key) for key in ("", *entity.keys()))


def rules_cited(value: Value) -> Iterator[str]:
    match value:
        case Message():
            for inner in value.values.values():
                yield from rules_cited(inner)
        case Listing():
            for inner in value.items:
                yield from rules_cited(inner)
        case Sum():
            yield from (term.rule for term in value.terms if term.rule)
