"""What a campaign is made of."""

from __future__ import annotations

import json
from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from paravent.engine.model.base import Data, Model
from paravent.engine.model.fields import FILLED, FieldSpec, Flag, Label, Mark, Prose, describe
from paravent.engine.model.house import House
from paravent.engine.model.seats import Id, Seat
from paravent.text.matching import fold
from paravent.text.message import Name

if TYPE_CHECKING:
    from paravent.engine.play.game import Game

HOUSE_ID = "house"


class Entity(Model):
    kind: ClassVar[str]
    # Once removed, it has been revealed: an undo does not bring it back.
    spent_for_good: ClassVar[bool] = False
    # While it exists, even a game master may not read what made it.
    is_sealed: ClassVar[bool] = False
    # It declares a `reader_key` for each character who may see it, so that a player's list is found and not filtered.
    addressed: ClassVar[bool] = False

    id: Annotated[Id, Mark.INTERNAL]
    born: Annotated[int, Mark.INTERNAL] = 0  # orders entities, oldest first; it counts secrets too, so no view has it

    def keys(self) -> Iterable[str]:
        """The indexed keys by which rules and views find it."""
        return ()

    def likeness(self) -> Hashable:
        """An action that is played again gives its old id to an entity of the same kind and likeness."""
        return tuple(self.keys())

    def readings(self, game: Game[Any]) -> Data:
        """What is derived from the fields and never stored."""
        return {}

    def shown_to(self, seat: Seat, game: Game[Any]) -> Iterable[str]:
        """The fields and readings that a seat may know. With none, it does not know that the entity exists."""
        return ()

    @classmethod
    def within_reach(cls, game: Game[Any]) -> Collection[Id] | None:
        """Of a kind that counts thousands, all that the game's seat may be shown, so that the rest is not read."""
        return None

    def view(self, seat: Seat, game: Game[Any]) -> Data | None:
        names = tuple(self.shown_to(seat, game))
        if not names:
            return None
        readings = self.readings(game)
        return {"id": self.id} | {name: readings[name] if name in readings else getattr(self, name) for name in names}

    def as_known_by(self, seat: Seat, game: Game[Any]) -> Self | None:
        """The entity in the world on which this seat's odds run: its view, with stand-ins for the rest."""
        return None


class Sheet(Entity):
    """An entity that people name, and edit in a form."""

    # The readings that hold the key of a row, each with its table.
    reading_rows: ClassVar[dict[str, str]] = {}

    name: Annotated[Label, FILLED]

    def keys(self) -> Iterable[str]:
        return (name_key(self.name), *row_keys(self))

    def likeness(self) -> Hashable:
        return ()

    @property
    def named(self) -> Name:
        return Name(self.name)

    @property
    def is_hidden(self) -> bool:
        return False

    def shown_to(self, seat: Seat, game: Game[Any]) -> Iterable[str]:
        return [*describe(type(self)), *self.readings(game)] if seat.is_gm else ()

    def keeping_losses(self, edited: Self, game: Game[Any]) -> Data:
        """What is left of its hit points or pools, once an edit has changed their maximum."""
        return {}

    def editable_by(self, seat: Seat, game: Game[Any]) -> Iterable[str]:
        return describe(type(self)) if seat.is_gm else ()


class Character(Sheet):
    """All that the engine knows of a character; each system adds the rest."""

    kind = "character"

    npc: Flag = False
    hidden: Flag = False
    notes: Prose = ""
    gm_notes: Prose = ""

    @property
    def is_hidden(self) -> bool:
        return self.hidden


class HouseRules(Entity):
    kind = "house"

    house_version: int
    overrides: str  # JSON, which also keys the cache of built houses

    def as_known_by(self, seat: Seat, game: Game[Any]) -> Self:
        return self


def overrides_of(kind: type[House], stored: HouseRules | None) -> Data:
    return kind.upgraded(stored.house_version, json.loads(stored.overrides)) if stored else {}


@lru_cache(maxsize=64)
def house_of(kind: type[House], stored: HouseRules | None) -> Any:
    return kind.with_overrides(overrides_of(kind, stored))


def name_key(name: str) -> str:
    return f"name:{fold(name)}"


def row_key(table: str, key: str) -> str:
    return f"row:{table}:{key}"


def row_keys(user: Model) -> Iterator[str]:
    """With these keys, an entity keeps the rows that it names from being deleted."""
    for spec in _row_fields(type(user)):
        yield from (row_key(spec.target, key) for key in spec.items(getattr(user, spec.name)))


@cache
def _row_fields(kind: type[Model]) -> list[FieldSpec]:
    return [spec for spec in describe(kind).values() if spec.shape == "row"]


def reader_key(character: Id) -> str:
    return f"reader:{character}"
