"""Faces kept from an earlier time. They belong to their roll: who made it, what for, and which one of its kind."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

from paravent.dice.faces import DiceRequest, Die, FaceSource, GivenFaces, Throw
from paravent.text.message import Face, Message, Value


class KeptFaces:
    """Gives each roll the faces that it had, and takes them out of `throws`. A roll that is new turns to `then`."""

    def __init__(self, throws: list[Throw], then: FaceSource) -> None:
        self._throws = throws
        self._then = then

    def draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]:
        # Dice that were stored with no owner, and those of a game that names none, are known by their purpose alone.
        for wanted in (_identity(request, die), _identity(DiceRequest(request.purpose), die)):
            if alike := [throw for throw in self._throws if _identity(throw.request, throw.die) == wanted]:
                throw = next((each for each in alike if each.purpose == request.purpose), alike[0])
                self._throws.remove(throw)
                return GivenFaces(throw.faces, self._then).draw(request, die, count)
        return self._then.draw(request, die, count)


def with_unused(latest: Iterable[Throw], earlier: Iterable[Throw]) -> list[Throw]:
    """The latest throws, then the earlier ones that they had no use for, so that no die is ever thrown twice."""
    throws = list(latest)
    used = Counter(_identity(throw.request, throw.die) for throw in throws)
    for throw in earlier:
        used[identity := _identity(throw.request, throw.die)] -= 1
        if used[identity] < 0:
            throws.append(throw)
    return throws


def _identity(request: DiceRequest, die: Die) -> Hashable:
    return request.owner, request.subject, die, *_keys(request.purpose)


def _keys(purpose: Value) -> Iterator[str]:
    """Names and numbers are left out, since a correction may change them."""
    if isinstance(purpose, Message):
        yield purpose.key
        for value in purpose.values.values():
            yield from _keys(value)
