"""The squares that a blast or a sweep covers."""

from functools import lru_cache
from itertools import product, starmap

from paravent.maps.paths import Ground
from paravent.maps.sight import lines_blocked
from paravent.maps.squares import Square, distance
from paravent.systems.cyber.battle_map.terrain import battle_map
from paravent.systems.cyber.house import Game, Weapon


def squares_hit(game: Game, weapon: Weapon, aim: Square, shooter: Square | None = None) -> frozenset[Square]:
    """A blast spreads from `aim`; a sweep takes the four squares of which it is the top left. Walls stop both."""
    ground = battle_map(game).ground
    if weapon.bursts:
        return _blast(ground, aim, weapon.radius)
    four = (Square(aim.x + dx, aim.y + dy) for dx, dy in product((0, 1), repeat=2))
    return frozenset(each for each in four if each != shooter and _open_to(ground, shooter or aim, each))


@lru_cache(maxsize=64)
def _blast(ground: Ground, centre: Square, radius: int) -> frozenset[Square]:
    squares = starmap(Square, product(range(ground.width), range(ground.height)))
    return frozenset(each for each in squares if distance(centre, each) <= radius and _open_to(ground, centre, each))


def _open_to(ground: Ground, origin: Square, square: Square) -> bool:
    return ground.holds(square) and lines_blocked(origin, square, ground.walls) < 4
