"""Which doors a token can reach, and who stands across one."""

from collections.abc import Iterable
from typing import Any

from paravent.engine.maps.door import Door, doors_on, layout_of, layout_with
from paravent.engine.maps.finding import map_of, map_with_id
from paravent.engine.maps.fog.knowing import as_seen
from paravent.engine.maps.token import Token
from paravent.engine.play.game import Game
from paravent.maps.known import known_walls
from paravent.maps.routes import Ground
from paravent.maps.segments import UNIT, Segment
from paravent.maps.sight import seen_cells
from paravent.maps.squares import Space
from paravent.maps.strokes import position_along

_POINTS_ALONG = 16


def doors_within(game: Game[Any], token: Token, reach: int = 1) -> list[Door]:
    """As the game's seat knows them, the nearest first. No wall stands between."""
    if not (here := token.space):
        return []
    seen = as_seen(game)
    gaps = [(_gap(here, door.segment), door) for door in doors_on(seen, token.on_map) if _is_near(here, door, reach)]
    near = [door for gap, door in sorted(gaps, key=lambda each: each[0]) if gap <= reach - 0.5]
    known = [each for door in near if (each := door.as_known_by(game.seat, game))]
    return [door for door in known if _faces(seen, token, door)]


def _gap(space: Space, segment: Segment) -> float:
    """From the edge of the space to the nearest point of the door, in squares. Diagonals count once."""
    x, y = space.centre
    points = (position_along(segment, step / _POINTS_ALONG) for step in range(_POINTS_ALONG + 1))
    return min(max(abs(px / UNIT - x), abs(py / UNIT - y)) for px, py in points) - space.side / 2


def _is_near(space: Space, door: Door, reach: int) -> bool:
    """A quick first test."""
    (x, y), (x1, y1, x2, y2), margin = space.centre, door.segment, (space.side + reach) * UNIT
    return (
        min(x1, x2) - margin <= x * UNIT <= max(x1, x2) + margin
        and min(y1, y2) - margin <= y * UNIT <= max(y1, y2) + margin
    )


def _faces(game: Game[Any], token: Token, door: Door) -> bool:
    """Its ends are left out, since they touch the next room too."""
    assert token.space
    middle = (*position_along(door.segment, 0.35), *position_along(door.segment, 0.65))
    return bool(known_walls([middle], seen_cells(layout_of(game, map_of(game, token)), token.space)))


def standing_across(game: Game[Any], door: Door, tokens: Iterable[Token]) -> Token | None:
    """A large one, who could no longer walk if the door were shut."""
    large = [(each, each.square) for each in tokens if each.square and each.span > 1]
    if door.shut or not large:
        return None
    battle_map = map_with_id(game, door.map)
    doors = [each.changed({"state": "closed"}) if each.id == door.id else each for each in doors_on(game, door.map)]
    before, after = layout_of(game, battle_map), layout_with(battle_map, doors)
    for token, at in large:
        if Ground(before, side=token.span).holds(at) and not Ground(after, side=token.span).holds(at):
            return token
    return None
