"""What a game may declare of how a character goes from one campaign to another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from paravent.engine.model.base import Model
from paravent.engine.model.seats import Id
from paravent.text.message import Value


class Possession(Model):
    """Something that a character has apart from their sheet. It holds no id, and nothing kept from their player."""

    kind: ClassVar[str]

    @classmethod
    def of(cls, game: Any, owner: Id) -> Iterable[Self]:
        raise NotImplementedError

    def give(self, game: Any, owner: Id) -> None:
        raise NotImplementedError

    def summary(self, game: Any) -> Value:
        raise NotImplementedError


@dataclass(frozen=True)
class Packing:
    # Fields that go back to their default, such as wounds. So does any that is internal or names an entity.
    left_behind: Sequence[str] = ("hp",)
    # Runs on a copy of the campaign before a character is packed, for what a default cannot make fresh.
    refresh: Callable[[Any, Id], None] = lambda game, character: None
    possessions: Sequence[type[Possession]] = ()  # in the order in which they are given back
