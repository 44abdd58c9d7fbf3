"""The weapons that a seat sees lying on a map."""

from paravent.engine.maps.fog.seen_map import SeenMap
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.maps.squares import Square
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.text.message import Value


def fallen_weapons(view: Viewpoint, known: SeenMap) -> list[tuple[Square, Value]]:
    """Those on squares in sight. One whose owner is hidden would give them away."""
    game: Game = unfiltered(view)
    owners = (each for each in game.find(Creature) if each.dropped and (view.seat.is_gm or not each.hidden))
    here = (item for owner in owners for item in owner.lying_where if item.at and item.on_map == known.id)
    lying = sorted((Square.named(item.at), item.weapon) for item in here)
    return [(square, game.house.title("weapons", key)) for square, key in lying if _is_in_sight(known, square)]


def _is_in_sight(known: SeenMap, square: Square) -> bool:
    return square.x < known.width and square.y < known.height and (known.seen is None or known.seen.touches(square))
