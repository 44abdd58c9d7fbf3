"""What several seats all know of a map."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_
from typing import TypeVar

from paravent.engine.combat.sides import is_dead
from paravent.engine.maps.battle_map import SUNKEN_LAYERS
from paravent.engine.maps.fog.seen_map import Explored, SeenDoor, SeenMap, explored_cells, seen_map, seen_maps
from paravent.engine.maps.token import Token
from paravent.engine.model.seats import Id
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.maps.cells import Cells
from paravent.maps.known import known_walls
from paravent.maps.segments import Segment

T = TypeVar("T")


def stands_on_a_map(view: Viewpoint) -> bool:
    """Whether the seat has a living character on a map that it knows."""
    game, known = unfiltered(view), dict(seen_maps(view))
    tokens = (token for id in view.seat.characters if (token := game.lookup(Token, id)))
    return any(each.at and each.on_map in known and not is_dead(game, each) for each in tokens)


def maps_in_common(views: Sequence[Viewpoint]) -> list[Id]:
    """Oldest first."""
    return list(_in_all([[id for id, _ in seen_maps(view)] for view in views]))


def common_cells(each_seats: Iterable[Cells | None]) -> Cells | None:
    """None stands for the whole map."""
    parts = [cells for cells in each_seats if cells is not None]
    return reduce(and_, parts) if parts else None


def explored_in_common(views: Sequence[Viewpoint], map_id: Id) -> Explored | None:
    known = [each for view in views if (each := explored_cells(view, map_id))]
    return known[0]._replace(cells=common_cells(each.cells for each in known)) if len(known) == len(views) else None


def common_map(views: Sequence[Viewpoint], map_id: Id) -> SeenMap | None:
    maps = [each for view in views if (each := seen_map(view, map_id))]
    if len(maps) < len(views):
        return None
    first, explored = maps[0], common_cells(each.explored for each in maps)
    layers = _common_layers(maps, explored)
    sunken = {square for name, squares in layers if name in SUNKEN_LAYERS for square in squares}
    return replace(
        first,
        explored=explored,
        seen=common_cells(each.seen for each in maps),
        walls=_walls_beside(explored, [each.walls for each in maps]),
        windows=_walls_beside(explored, [each.windows for each in maps]),
        doors=_common_doors(maps, explored),
        layers=layers,
        depths=tuple((square, metres) for square, metres in first.depths if square in sunken),
        tokens=_in_all([each.tokens for each in maps]),
    )


def _in_all(lists: Sequence[Sequence[T]]) -> tuple[T, ...]:
    shared = set(lists[0]).intersection(*lists[1:])
    return tuple(each for each in lists[0] if each in shared)


def _walls_beside(explored: Cells | None, known: Sequence[tuple[Segment, ...]]) -> tuple[Segment, ...]:
    """A secret door stays a wall for as long as one of them takes it for one."""
    if explored is None:
        return known[0]
    return known_walls(sorted({wall for walls in known for wall in walls}), explored)


def _common_layers(maps: Sequence[SeenMap], explored: Cells | None) -> tuple[tuple[str, tuple[str, ...]], ...]:
    drawn = [dict(each.layers) for each in maps]
    ground = [] if explored is None else [[square.name for square in explored.squares()]]
    layers = ((name, _in_all([*(each.get(name, ()) for each in drawn), *ground])) for name in drawn[0])
    return tuple((name, squares) for name, squares in layers if squares)


def _common_doors(maps: Sequence[SeenMap], explored: Cells | None) -> tuple[SeenDoor, ...]:
    """Those beside ground that all have seen. One that they remember differently is closed, which tells the least."""
    agreed = _in_all([each.doors for each in maps])
    known = _in_all([[door._replace(state="closed") for door in each.doors] for each in maps])
    doors = {door.id: door for door in (*known, *agreed)}.values()
    return tuple(door for door in doors if explored is None or known_walls([door.segment], explored))
