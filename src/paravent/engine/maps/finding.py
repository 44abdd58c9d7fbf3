"""Which of a campaign's maps is meant."""

from collections import Counter
from typing import Any

from paravent.engine.maps.battle_map import SHOWN, BattleMap
from paravent.engine.maps.names import MAP_ID
from paravent.engine.maps.token import TEAM_PLACED, Token
from paravent.engine.model.seats import Id
from paravent.engine.play.game import Game


def all_maps(game: Game[Any]) -> list[BattleMap]:
    """Oldest first."""
    return [each for each in game.find(BattleMap) if each.width]


def map_with_id(game: Game[Any], id: Id) -> BattleMap:
    """One with no width stands in for a map that does not exist."""
    return game.lookup(BattleMap, id) or BattleMap(id=id)


def map_of(game: Game[Any], token: Token) -> BattleMap:
    """For one who is off the map, that whose blackout they are in."""
    return map_with_id(game, token.on_map) if token.at else map_in_play(game)


def map_in_play(game: Game[Any]) -> BattleMap:
    """The likeliest of those that are shown. It reads no other, so play leaves their strokes free to be undone."""
    return likeliest(game, game.find(BattleMap, SHOWN))


def chosen_map(game: Game[Any], id: Id = "", *, but: Id = "") -> BattleMap:
    """The map that an action names, or else the likeliest of all, wherever the token `but` stands."""
    return game.get(BattleMap, id) if id else likeliest(game, all_maps(game), but)


def likeliest(game: Game[Any], maps: list[BattleMap], but: Id = "") -> BattleMap:
    """That which holds most of the team, or else the latest. An action that is played again ignores later maps."""
    maps = [each for each in maps if not game.is_later(each)] or maps
    if len(maps) < 2:
        return maps[0] if maps else map_with_id(game, MAP_ID)
    team = Counter(each.on_map for each in game.find(Token, TEAM_PLACED) if each.id != but)
    return max(reversed(maps), key=lambda each: team[each.id])
