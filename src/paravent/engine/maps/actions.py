"""What the actions on a map share: the choice of the map, and their words."""

from collections.abc import Iterable
from typing import Any

from paravent.engine.maps.battle_map import BattleMap
from paravent.engine.maps.finding import all_maps, chosen_map
from paravent.engine.maps.names import MapId
from paravent.engine.model.choices import Choices
from paravent.engine.model.map_rules import MapRules
from paravent.engine.model.seats import Audience
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import Game, Said
from paravent.text.catalogue import is_worded
from paravent.text.message import Refusal, Value


class MapAction(GmAction):
    map: MapId = ""  # by default the one that the team is on, or else the latest

    def the_map(self, game: Game[Any]) -> BattleMap:
        return chosen_map(game, self.map)

    def existing_map(self, game: Game[Any]) -> BattleMap:
        if not (battle_map := self.the_map(game)).width:
            raise refusal(game, "map.refused.none-yet")
        return battle_map

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        maps = [each.id for each in all_maps(game)]
        several = len(maps) > 1
        yield Choices("map", among=maps, likely=self.the_map(game).id if several else None, useful=several)


def map_rules(game: Game[Any]) -> MapRules:
    assert game.system.maps, "only a game with maps has their actions"
    return game.system.maps


def own_key(game: Game[Any], key: str) -> str:
    """A game may have its own key for one of ours, which programs then read."""
    own = game.system.id + key.removeprefix("map")
    return own if is_worded(own) else key


def say(game: Game[Any], audience: Audience, key: str, /, **values: Said) -> None:
    game.say(audience, own_key(game, key), rule=map_rules(game).rule, **values)


def refusal(game: Game[Any], key: str, /, **values: Value) -> Refusal:
    refused = Refusal(own_key(game, key), **values)
    refused.rule = map_rules(game).rule
    return refused
