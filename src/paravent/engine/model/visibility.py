"""Who sees each field of an entity. One that declares nothing is the game master's alone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from inspect import signature
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import BaseModel

from paravent.engine.model.fields import Mark

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])


class Knowledge(IntEnum):
    """How much a seat knows of an entity. Each step includes those before it."""

    NOTHING = 0  # not even that it exists
    SIGHT = auto()  # what is in plain sight
    NUMBERS = auto()  # a creature's fighting numbers
    OWNER = auto()  # all that its own player knows
    GM = auto()


@dataclass(frozen=True)
class SeenIf:
    """For a field that does not follow the steps of `Knowledge`. The test takes the entity, the seat and the game."""

    test: Callable[[Any, Any, Any], object]


Seen: TypeAlias = Annotated[T, Knowledge.SIGHT]
SeenWithNumbers: TypeAlias = Annotated[T, Knowledge.NUMBERS]
SeenByOwner: TypeAlias = Annotated[T, Knowledge.OWNER]
# No view holds it, not even a game master's. Nor does one hold an INTERNAL field, unless it says who sees it.
Unseen: TypeAlias = Annotated[T, Knowledge.NOTHING]


@dataclass(frozen=True)
class Reading:
    """A value that is worked out from an entity's fields, and never stored."""

    method: str
    arguments: tuple[str, ...] | None  # None for a property
    seen: Knowledge | SeenIf

    def of(self, entity: object, seat: object, game: Any) -> Any:
        found = getattr(entity, self.method)
        if self.arguments is None:
            return found
        given = {"seat": seat, "game": game}
        return found(*(game.house if name == "house" else given[name] for name in self.arguments))


_READINGS: dict[object, tuple[str, Knowledge | SeenIf]] = {}


def reading(seen: Knowledge | SeenIf, name: str = "") -> Callable[[F], F]:
    """Puts in views a property, or a method that takes any of `seat`, `game` and `house`.

    Given the name of a field, it stands in that field's place, so that a seat can be shown a part of it.
    """

    def declare(method: F) -> F:
        _READINGS[method] = name or method.__name__, seen
        return method

    return declare


@cache
def readings_of(kind: type) -> dict[str, Reading]:
    readings = {}
    for attribute, member in (item for base in reversed(kind.__mro__) for item in vars(base).items()):
        method = member.fget if isinstance(member, property) else member
        if callable(method) and method in _READINGS:
            name, seen = _READINGS[method]
            arguments = None if method is not member else tuple(signature(method).parameters)[1:]
            readings[name] = Reading(attribute, arguments, seen)
    return readings


@cache
def who_sees(kind: type[BaseModel]) -> dict[str, Knowledge | SeenIf]:
    """For each field and reading."""
    fields = {name: _declared(info.metadata) for name, info in kind.model_fields.items()}
    return fields | {name: each.seen for name, each in readings_of(kind).items()}


def _declared(metadata: Iterable[object]) -> Knowledge | SeenIf:
    default = Knowledge.NOTHING if Mark.INTERNAL in metadata else Knowledge.GM
    return next((each for each in metadata if isinstance(each, Knowledge | SeenIf)), default)


@cache
def seen_with(kind: type[BaseModel], knowledge: Knowledge) -> tuple[tuple[str, ...], dict[str, SeenIf]]:
    """The names that this much knowledge shows, and those that have a test of their own."""
    declared = who_sees(kind).items()
    shown = (name for name, seen in declared if isinstance(seen, Knowledge) and Knowledge.NOTHING < seen <= knowledge)
    return tuple(shown), {name: seen for name, seen in declared if isinstance(seen, SeenIf)}
