"""Faces kept from an earlier time. They belong to their roll: who made it, what for, and which one of its kind."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from paravent.dice.faces import DiceRequest, Die, FaceSource, GivenFaces, Throw
from paravent.text.message import Face, Message, Value, message


class KeptFaces:
    """Gives each roll the faces that it had, and takes them out of `throws`. A roll that is new turns to `then`."""

    def __init__(self, throws: list[Throw], then: FaceSource) -> None:
        self._throws = throws
        self._then = then

    def draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]:
        throw = _take(self._throws, request, die)
        return GivenFaces(throw.faces if throw else (), self._then).draw(request, die, count)


def with_unused(latest: Iterable[Throw], earlier: Iterable[Throw]) -> list[Throw]:
    """The latest throws, with the earlier faces that they had no use for, so that no die is ever thrown twice."""
    throws, unused = [], list(earlier)
    for throw in latest:
        former = _take(unused, throw.request, throw.die)
        throws.append(replace(throw, faces=throw.faces + former.faces[len(throw.faces) :]) if former else throw)
    return throws + unused


def with_cause(wording: str, roll: Message, cause: Message) -> Message:
    """The purpose of a roll that one action may call for twice, such as two saves after one blow."""
    return message(wording, roll=roll, cause=cause)


def _take(throws: list[Throw], request: DiceRequest, die: Die) -> Throw | None:
    for wanted in (identity(each, die) for each in _stored_forms(request)):
        if alike := [throw for throw in throws if identity(throw.request, throw.die) == wanted]:
            throws.remove(throw := next((each for each in alike if each.purpose == request.purpose), alike[0]))
            return throw
    return None


def _stored_forms(request: DiceRequest) -> Iterator[DiceRequest]:
    """Formats 1 to 3 stored a roll by its purpose alone, with no owner, subject or cause."""
    yield request
    yield DiceRequest(request.purpose)
    match request.purpose.values:
        case {"roll": Message() as roll, "cause": _}:  # made by `with_cause`
            yield DiceRequest(roll)


def identity(request: DiceRequest, die: Die) -> Hashable:
    return request.owner, request.subject, die, *_keys(request.purpose)


def _keys(purpose: Value) -> Iterator[str]:
    """Names and numbers are left out, since a correction may change them."""
    if isinstance(purpose, Message):
        yield purpose.key
        for value in purpose.values.values():
            yield from _keys(value)
