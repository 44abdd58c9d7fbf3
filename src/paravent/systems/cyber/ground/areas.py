"""The squares that a blast or a sweep of automatic fire covers."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from paravent.engine.maps.door import layout_of
from paravent.engine.maps.finding import map_with_id
from paravent.engine.model.seats import Id
from paravent.maps.cover import line_of_effect
from paravent.maps.layout import Layout
from paravent.maps.squares import Space, Square, distance
from paravent.systems.cyber.house import Game, Weapon

_STRAFED_SQUARES = 4
Heading = Literal["none", "north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"]


class Aim(NamedTuple):
    map: Id
    square: Square
    heading: Heading = "none"  # of the line that is strafed from it


def _line(aim: Aim) -> list[Square]:
    across, down = (
        ("east" in aim.heading) - ("west" in aim.heading),
        ("south" in aim.heading) - ("north" in aim.heading),
    )
    return [Square(aim.square.x + n * across, aim.square.y + n * down) for n in range(_STRAFED_SQUARES)]


def _radius(weapon: Weapon, heading: Heading) -> int:
    return weapon.radius if weapon.bursts else 1 if heading == "none" else _STRAFED_SQUARES - 1


def is_in_area(layout: Layout, weapon: Weapon, aim: Aim, shooter: Space | None, square: Square) -> bool:
    """A blast spreads from `aim`; a sweep takes its line, or the 2 by 2 of which it is the top left. Walls stop all."""
    if weapon.bursts:
        inside, origin = distance(aim.square, square) <= weapon.radius, None
    else:
        swept = Space(aim.square, 2).holds(square) if aim.heading == "none" else square in _line(aim)
        inside, origin = swept and not (shooter and shooter.holds(square)), shooter
    return inside and layout.holds(square) and line_of_effect(layout, origin or aim.square, square)


def squares_hit(game: Game, weapon: Weapon, aim: Aim, shooter: Space | None = None) -> list[Square]:
    layout, radius = layout_at(game, aim), _radius(weapon, aim.heading)
    around = Space(Square(aim.square.x - radius, aim.square.y - radius), 2 * radius + 1)
    return [each for each in around.squares() if is_in_area(layout, weapon, aim, shooter, each)]


def aim_at(layout: Layout, weapon: Weapon, shooter: Space, victims: Sequence[Space], heading: Heading) -> Square:
    """The square nearest to them that catches them all, or else that of the first."""
    ((x, y), side), radius = victims[0], _radius(weapon, heading)

    def serves(aim: Square) -> bool:
        area = Aim("", aim, heading)
        caught = (
            any(is_in_area(layout, weapon, area, shooter, each) for each in victim.squares()) for victim in victims
        )
        return layout.holds(aim) and all(caught) and line_of_effect(layout, shooter, aim)

    around = Space(Square(x - radius, y - radius), 2 * radius + side).squares()
    around.sort(key=lambda aim: sum(distance(aim, victim) ** 2 for victim in victims))
    return next(filter(serves, around), victims[0].corner)


def layout_at(game: Game, aim: Aim) -> Layout:
    return layout_of(game, map_with_id(game, aim.map))
