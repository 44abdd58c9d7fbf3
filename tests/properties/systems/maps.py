"""What random play needs for the actions on maps, which the three tabletop games share."""

from paravent.engine.maps.battle_map import LAYERS, BattleMap
from paravent.engine.maps.door import Door
from paravent.engine.maps.finding import all_maps, chosen_map, map_of
from paravent.engine.maps.placing import fits
from paravent.engine.maps.token import Token
from paravent.maps.segments import unpacked
from paravent.maps.squares import Square
from tests.properties.hints import one_of, seldom

# For a game in which the map is a picture. Ada stands beside the door.
SMALL_MAP = """
[[step]]
do = "set_map"
width = 4
height = 3

[[step]]
do = "draw_door"
points = "1,0 1,1"

[[step]]
do = "bring_team"
at = "A1"
"""
_DRAWING = {"width": 5, "height": 3, "walls": [[200, 0, 200, 200]], "closed_doors": [[200, 200, 200, 300]]}


def _the_map(player, fields):
    return player.game.lookup(BattleMap, fields.get("map", "")) or chosen_map(player.game)


def a_square(player, fields):
    """Now and then just beyond an edge."""
    ground = _the_map(player, fields)
    return Square(player.random.randint(0, ground.width), player.random.randint(0, ground.height)).name


def _a_line(player, fields):
    ground = _the_map(player, fields)
    x, y = player.random.randint(0, ground.width), player.random.randint(0, ground.height)
    across, down = player.pick([(1, 0), (0, 1), (0, 2), (1.5, 1)])
    return f"{x},{y} {x + across},{y + down}"


def _a_mark(player, fields):
    ground = _the_map(player, fields)
    drawn = [*unpacked(ground.thin_walls), *(door.segment for door in player.game.find(Door))]
    if not drawn or player.chance(0.3):
        return _a_line(player, fields)
    x1, y1, x2, y2 = player.pick(drawn)
    return [[(x1 + x2) / 200, (y1 + y2) / 200]]


def _a_map(player, fields):
    return player.pick(each.id for each in all_maps(player.game))


def _someone_placed(player, fields):
    return player.pick(each.id for each in player.game.find(Token, "placed")) or player.entity("character")


def _a_fogged_map(player, fields):
    return player.pick(each.id for each in all_maps(player.game) if each.fog != "off")


HINTS = {
    "map": seldom(_a_map, 0.4),
    "mark_fog.map": _a_fogged_map,
    **{f"{do}.width": one_of(4, 6, 8) for do in ("add_map", "set_map")},
    **{f"{do}.height": one_of(3, 5, 6) for do in ("add_map", "set_map")},
    **{f"{do}.points": _a_line for do in ("draw_wall", "draw_window", "draw_door")},
    **dict.fromkeys(("draw.start", "move_token.to", "add_light.spot"), a_square),
    **dict.fromkeys(("place.at", "bring_team.at", "mark_fog.start"), seldom(a_square, 0.8)),
    **dict.fromkeys(("draw.end", "mark_fog.end"), seldom(a_square, 0.3)),
    **{f"{do}.actor": _someone_placed for do in ("move_token", "open_door", "close_door")},
    "import_map.drawing": one_of(_DRAWING),
    "erase.points": _a_mark,
    "erase.radius": one_of(None, None, 1),
    "set_door.door": lambda player, fields: player.entity("door"),
    "set_door.state": one_of("open", "open", "closed", "locked", "secret"),
    "spot": seldom(a_square, 0.1),
}
# They take their share of the same number of moves, and leave most of them to the rules.
WEIGHTS = dict.fromkeys(("show_map", "hide_map", "remove_map", "set_plan", "set_map", "import_map"), 0.2) | {
    **dict.fromkeys(("add_map", "draw_wall", "draw_window", "draw_door", "erase", "set_door", "mark_fog"), 0.3),
    **dict.fromkeys(("add_light", "bring_team", "move_token", "open_door", "close_door"), 0.5),
}


def maps_hold(game):
    assert all(fits(map_of(game, each), each) for each in game.find(Token, "placed"))
    assert all(game.get(BattleMap, door.map).width for door in game.find(Door))
    for each in game.find(BattleMap):
        assert all(each.contains(square) for layer in LAYERS for square in each.squares(layer))
        assert not set(each.revealed) & set(each.covered)


def moves_a_door(id, action, record):
    """Everyone sees it swing, whoever pushes it."""
    doors = (change for change in record.changes if isinstance(change.before, Door) and change.after)
    return getattr(action, "actor", "") == id and any(door.before.shut != door.after.shut for door in doors)
