"""The battle map as a seat sees it, and where the creature being played can go."""

from collections.abc import Iterable
from typing import Any

from paravent.engine.model.base import Data
from paravent.maps.squares import Square
from paravent.systems.cyber.battle_map.terrain import LAYERS, known_map
from paravent.systems.cyber.combat.action_costs import actions_left, is_limited
from paravent.systems.cyber.combat.movement import routes_of, stride
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.fight import fight_of, hindrance
from paravent.web.auth.visit import Visit
from paravent.web.games.cyber.battle_map.areas import Area
from paravent.web.games.cyber.battle_map.token_labels import token_labels

_TAP = 40  # pixels to a square, on a zoomed map


def drawing(
    visit: Visit, actor: Data | None, chosen: Square | None, turn: str, areas: Iterable[Area]
) -> dict[str, Any] | None:
    ground = known_map(visit.view.game)
    if not ground.width:
        return None
    placed = [each for each in visit.characters if each.get("at")]
    labels = token_labels(placed)
    return {
        "ground": ground,
        # A program may have set any text, and one that is no picture's id would make no address.
        "plan": ground.plan if ground.plan.isascii() and ground.plan.isalnum() else "",
        "columns": [(x, Square(x, 0).name[0]) for x in range(ground.width)],
        "rows": range(ground.height),
        "layers": {layer: _filled(ground.squares(layer)) for layer in LAYERS},
        "tokens": [
            each | {"square": Square.named(each["at"]), "label": labels[each["id"]], "up": each["id"] == turn}
            for each in sorted(placed, key=lambda each: each["condition"] == "ok")
        ],
        "areas": sorted({(area.do, _filled(area.squares), _outline(area.squares)) for area in areas}),
        "chosen": chosen,
        "pixels": (ground.width + 1) * _TAP,
        "played": actor and actor["at"],
        **(_reach(visit, actor, chosen) if actor and actor["at"] else {}),
    }


def _filled(squares: Iterable[Square]) -> str:
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in sorted(squares))


def _outline(squares: frozenset[Square]) -> str:
    return "".join(
        edge
        for x, y in sorted(squares)
        for beside, edge in (
            ((x, y - 1), f"M{x} {y}h1"),
            ((x, y + 1), f"M{x} {y + 1}h1"),
            ((x - 1, y), f"M{x} {y}v1"),
            ((x + 1, y), f"M{x + 1} {y}v1"),
        )
        if beside not in squares
    )


def _reach(visit: Visit, actor: Data, chosen: Square | None) -> dict[str, Any]:
    game = visit.view.game
    mover, fight = game.get(Creature, actor["id"]), fight_of(game, actor["id"])
    if hindrance(game, mover) or (fight and (fight.turn != mover.id or fight.budget.stepped)):
        return {}
    pace = stride(game, mover)
    routes = routes_of(
        game, mover, pace * (actions_left(fight.budget, limited=is_limited(game, mover)) if fight else 2)
    )
    taken = {each.get("at") for each in visit.characters}
    route = routes.get(chosen) if chosen else None
    return {
        "reach": [(square, way.cost, way.cost > pace) for square, way in routes.items() if square.name not in taken],
        "path": route and " ".join(f"{x}.5,{y}.5" for x, y in route.squares),
    }
