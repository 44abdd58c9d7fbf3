"""What a simulated fighter does on a map. The sketch and the real actions both ask here."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from typing import Literal, NamedTuple

from paravent.maps.squares import Space, Square, within_reach
from paravent.systems.cyber.odds.battlefield import BLOW, SHOT, Battlefield, Mover

_SHELTERS_TRIED = 3


class Crowd(NamedTuple):
    """The others on the map, as they bear on one fighter's move."""

    taken: Set[Square]
    hostile: Set[Square]
    blades: Sequence[tuple[Space, int]]  # the foes who hold a melee weapon, with their reach


class Plan(NamedTuple):
    deed: Literal["attack", "move", "door", "wait"]
    target: int = 0  # the rank of a foe
    to: Square = Square(0, 0)
    actions: int = 1  # that the move takes


_DOOR, _WAIT = Plan("door"), Plan("wait")


def plan_of(
    field: Battlefield, mover: Mover, here: Space, foes: Sequence[Space], crowd: Callable[[], Crowd], actions: int
) -> Plan:
    """The foes come in the order in which it would attack them. `actions` are those that it may spend on moving.

    A shooter in the open first takes cover, if it can still fire from there. Whoever can strike nobody goes towards
    the nearest foe, through doors if need be, and stops as soon as it can.
    """
    for rank, there in enumerate(foes):
        if field.can_strike(mover, here, there):
            if actions < 2 or mover.in_melee or field.cover(there, here, SHOT) != "none":
                return Plan("attack", rank)
            shelters = _shelters(field, mover, here, there)
            return _safe_move(field, mover, here, shelters, crowd, 1) or Plan("attack", rank)
    if not foes:
        return _WAIT
    there = min(foes, key=lambda foe: field.remoteness(mover.side, here.corner, foe.corner))
    way, is_at_a_door = field.way(mover.side, here.corner, there.corner, actions * mover.stride)
    if is_at_a_door:
        return _DOOR
    return _safe_move(field, mover, here, _stops(field, mover, way, there), crowd, actions) or _WAIT


def _shelters(field: Battlefield, mover: Mover, here: Space, there: Space) -> Iterator[Space]:
    for square in field.shelters(here.corner, there.corner, mover.stride)[:_SHELTERS_TRIED]:
        space = Space(square, mover.side)
        if field.cover(there, space, SHOT) == "partial" and field.can_strike(mover, space, there):
            yield space


def _stops(field: Battlefield, mover: Mover, way: list[Space], there: Space) -> Iterator[Space]:
    """The first squares of the way from which it can strike, those beside them, and else the furthest."""
    first = len(way)
    while first and (way[first - 1].overlaps(there) or field.can_strike(mover, way[first - 1], there)):
        first -= 1
    yield from way[first:]
    if way[first:]:
        beside = (Space(each, mover.side) for each in way[first].corner.around())
        yield from (each for each in beside if field.layout.holds(each) and field.can_strike(mover, each, there))
    yield from reversed(way[:first])


def _safe_move(
    field: Battlefield, mover: Mover, here: Space, stops: Iterable[Space], crowd: Callable[[], Crowd], actions: int
) -> Plan | None:
    """To the first of them that is free, and that it can reach without giving anyone an opportunity."""
    others = None
    for stop in stops:
        others = others or crowd()
        if stop == here or not others.taken.isdisjoint(stop.squares()):
            continue
        route = field.route(mover.side, here.corner, stop.corner, actions * mover.stride)
        if not (route and others.hostile.isdisjoint(route.squares)):
            continue
        if not (others.blades and any(_is_threatened(field, mover, each, others) for each in route.squares[:-1])):
            return Plan("move", to=stop.corner, actions=1 if route.cost <= mover.stride else 2)
    return None


def _is_threatened(field: Battlefield, mover: Mover, square: Square, others: Crowd) -> bool:
    space = Space(square, mover.side)
    near = (there for there, reach in others.blades if within_reach(there, space, reach))
    return any(field.cover(there, space, BLOW) != "total" for there in near)
