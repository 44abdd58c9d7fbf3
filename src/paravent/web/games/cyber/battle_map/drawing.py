"""The battle map as a seat sees it, and where the creature being played can go."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from paravent.engine.maps.battle_map import GROUND_LAYERS as LAYERS
from paravent.maps.squares import Square
from paravent.systems.cyber.views import CreatureView, MapView, PlayedView
from paravent.web.auth.visit import Visit
from paravent.web.games.cyber.battle_map.areas import Area
from paravent.web.maps.token_labels import token_labels

_TAP = 40  # pixels to a square, on a zoomed map


def chosen_square(ground: MapView, typed: str) -> Square | None:
    square = Square.named(typed) if re.fullmatch("[A-Z][1-9][0-9]?", typed) else None
    return square if square and square.x < ground.width and square.y < ground.height else None


def drawing(
    visit: Visit, ground: MapView, actor: PlayedView | None, areas: Iterable[Area], path: Iterable[str]
) -> dict[str, Any]:
    placed = [each for each in visit.by_name(CreatureView) if each.at]
    labels, taken = token_labels(placed), {each.at for each in placed}
    standing_last = sorted(placed, key=lambda each: each.condition == "ok")
    return {
        "ground": ground,
        # A program may have set any text, and one that is no picture's id would make no address.
        "plan": ground.plan if ground.plan.isascii() and ground.plan.isalnum() else "",
        "columns": [(x, Square(x, 0).name[0]) for x in range(ground.width)],
        "rows": range(ground.height),
        "layers": {layer: _filled(map(Square.named, ground.shown[layer])) for layer in LAYERS},
        "tokens": [(each, Square.named(each.at), labels[each.id]) for each in standing_last],
        "areas": sorted({(area.do, _filled(area.squares), "".join(_outline(area.squares))) for area in areas}),
        "pixels": (ground.width + 1) * _TAP,
        "reach": actor and [each for each in actor.squares_in_reach.items() if each[0].name not in taken],
        "path": " ".join(f"{x}.5,{y}.5" for x, y in map(Square.named, path)),
    }


def _filled(squares: Iterable[Square]) -> str:
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in sorted(squares))


def _outline(squares: frozenset[Square]) -> Iterator[str]:
    for x, y in sorted(squares):
        yield from (f"M{x} {edge}h1" for row, edge in ((y - 1, y), (y + 1, y + 1)) if (x, row) not in squares)
        yield from (f"M{edge} {y}v1" for column, edge in ((x - 1, x), (x + 1, x + 1)) if (column, y) not in squares)
