"""The ground of a map, cut into blocks, so that a browser is sent only those that it lacks."""

import json
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from django.http import HttpRequest, HttpResponse, JsonResponse

from paravent.engine.maps.fog.seen_map import SeenDoor, SeenMap
from paravent.maps.cells import Cells
from paravent.maps.segments import UNIT, Segment
from paravent.maps.squares import Square

SIDE = 8  # squares
_KEPT = 16  # of each part: the game master's and the players'


class Block(NamedTuple):
    digest: str
    content: dict[str, Any]


Blocks = dict[str, Block]  # by part, column and row


def blocks_of(known: SeenMap) -> Blocks:
    """Parts that change at different times are apart. A block that would be empty is left out."""
    return (
        _ground(known.walls, known.windows, known.lights, known.layers, known.depths)
        | _doors(known.doors)
        | _sight(known.width, known.height, known.explored or Cells(), known.seen or Cells())
        | _watched(known.width, known.height, known.watched or Cells())
    )


def blocks_response(request: HttpRequest, known: SeenMap) -> HttpResponse:
    blocks = blocks_of(known)
    asked = {key: blocks[key] for key in request.GET.get("keys", "").split() if key in blocks}
    return JsonResponse(asked, json_dumps_params={"separators": (",", ":")})


def _digested(part: str, contents: Iterable[tuple[tuple[int, int], dict[str, Any]]]) -> Blocks:
    return {
        f"{part}-{column}-{row}": Block(blake2b(json.dumps(content).encode(), digest_size=8).hexdigest(), content)
        for (column, row), content in contents
    }


def _holding(x: int, y: int, *rest: int) -> tuple[int, int]:
    """A wall goes whole in the block where it starts."""
    return max(x, 0) // (SIDE * UNIT), max(y, 0) // (SIDE * UNIT)


@lru_cache(maxsize=_KEPT)
def _ground(
    walls: tuple[Segment, ...],
    windows: tuple[Segment, ...],
    lights: tuple[tuple[int, int, int], ...],
    layers: tuple[tuple[str, tuple[str, ...]], ...],
    depths: tuple[tuple[str, int], ...],
) -> Blocks:
    contents: dict[tuple[int, int], dict[str, Any]] = defaultdict(dict)
    for name, things in (("walls", walls), ("windows", windows), ("lights", lights)):
        for thing in things:
            contents[_holding(*thing)].setdefault(name, []).append(thing)
    for layer, names in layers:
        for x, y in map(Square.named, names):
            contents[x // SIDE, y // SIDE].setdefault("layers", {}).setdefault(layer, []).append((x, y))
    for name, metres in depths:
        x, y = Square.named(name)
        contents[x // SIDE, y // SIDE].setdefault("depths", []).append((x, y, metres))
    return _digested("ground", contents.items())


@lru_cache(maxsize=_KEPT)
def _doors(doors: tuple[SeenDoor, ...]) -> Blocks:
    contents: dict[tuple[int, int], dict[str, Any]] = defaultdict(lambda: {"doors": []})
    for door in doors:
        contents[_holding(*door.segment)]["doors"].append({"id": door.id, "segment": door.segment, "state": door.state})
    return _digested("doors", contents.items())


def _touched(width: int, height: int, cells: Cells) -> Iterator[tuple[int, int]]:
    places = product(range(-(-width // SIDE)), range(-(-height // SIDE))) if cells else ()
    return ((column, row) for column, row in places if cells.within(column * SIDE, row * SIDE, SIDE, SIDE))


@lru_cache(maxsize=_KEPT)
def _sight(width: int, height: int, explored: Cells, seen: Cells) -> Blocks:
    def content(column: int, row: int) -> dict[str, Any]:
        arrays = (cells.array(column * SIDE, row * SIDE, SIDE, SIDE) for cells in (explored, seen))
        so_far, now = (b64encode(np.packbits(array).tobytes()).decode() for array in arrays)
        return {"column": column, "row": row, "explored": so_far, "seen": now}

    return _digested("sight", ((place, content(*place)) for place in _touched(width, height, explored)))


@lru_cache(maxsize=_KEPT)
def _watched(width: int, height: int, cells: Cells) -> Blocks:
    """The squares where someone who stood would be seen, which is those with any cell in sight."""

    def content(column: int, row: int) -> dict[str, Any]:
        return {"squares": sorted(cells.within(column * SIDE, row * SIDE, SIDE, SIDE).squares())}

    return _digested("watched", ((place, content(*place)) for place in _touched(width, height, cells)))
