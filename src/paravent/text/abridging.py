"""Shortens the long lists of dice in a message. Totals stay, and abridging twice changes nothing more."""

from dataclasses import replace
from typing import TypeVar, cast

from paravent.text.message import Listing, Message, Rolled, Sum, Term, Value, Working, message

V = TypeVar("V", bound=Value)

OMITTED = "dice.omitted"
GAP = "…"  # stands for the middle of a long working

MOST_FACES = 60  # up to this many, all are shown
_FACES_KEPT = 20
_MOST_PARTS = 120
_FIRST_PARTS, _LAST_PARTS = 12, 5


def abridged(value: V) -> V:
    match value:
        case Message(key, values) if values:
            return cast(V, Message(key, {name: abridged(inner) for name, inner in values.items()}))
        case Listing(items) if len(items) > MOST_FACES and all(isinstance(item, int) or item == "?" for item in items):
            return cast(V, Listing((*items[:_FACES_KEPT], message(OMITTED, count=len(items) - _FACES_KEPT))))
        case Listing(items):
            return cast(V, Listing(tuple(map(abridged, items))))
        case Sum(terms, total):
            return cast(V, Sum(tuple(map(_term, terms)), total))
    return value


def _term(term: Term) -> Term:
    pools = _pools(term.working)
    if len(term.working) <= _MOST_PARTS and sum(len(pool.faces) for pool in pools) <= MOST_FACES:
        return term
    parts = _ends(term.working)
    each = max(_FACES_KEPT // max(len(_pools(parts)), 1), 1)
    typed = any(face.typed for pool in pools for face in pool.faces)
    return replace(term, working=tuple(part if isinstance(part, str) else _cut(part, each, typed) for part in parts))


def _pools(working: Working) -> list[Rolled]:
    return [part for part in working if isinstance(part, Rolled)]


def _ends(working: Working) -> Working:
    """`5000 @ 1d6` is long by its number of pools."""
    if len(working) <= 2 * (_FIRST_PARTS + _LAST_PARTS):
        return working
    first, last = working[:_FIRST_PARTS], working[-_LAST_PARTS:]
    if _pools(working) and not _pools(first + last):  # the note that dice were typed in needs a face
        return (*first, GAP, _pools(working)[0], GAP, *last)
    return (*first, GAP, *last)


def _cut(pool: Rolled, size: int, typed: bool) -> Rolled:
    """The faces that stay are marked as typed if any was, since the roll is then said to be."""
    faces = tuple(replace(face, typed=typed) for face in pool.faces[:size])
    return Rolled(pool.notation, faces, pool.omitted + len(pool.faces) - len(faces))
