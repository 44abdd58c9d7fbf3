"""Water and drops: the places that one falls into, and does not simply walk out of."""

from typing import NamedTuple

from paravent.engine.maps.battle_map import BattleMap
from paravent.maps.routes import Ground
from paravent.maps.squares import Space, Square
from paravent.text.message import Message, message

PIT_STATES = ("swimming", "below")


class Pit(NamedTuple):
    water: bool
    metres: int  # down to the water, or to the bottom

    @property
    def state(self) -> str:
        """Of whoever is in it."""
        return "swimming" if self.water else "below"

    @property
    def named(self) -> Message:
        if self.water and not self.metres:
            return message("cyber.part.water")
        return message("cyber.part.water-below" if self.water else "cyber.part.drop", metres=self.metres)

    def is_level_with(self, other: "Pit | None") -> bool:
        """All water is, however high its banks."""
        return other is not None and (self == other or (self.water and other.water))


def pit_under(battle_map: BattleMap, space: Space) -> Pit | None:
    """Whoever has a foot on firm ground is in none."""
    if not (battle_map.water or battle_map.drop) or not battle_map.sunken.issuperset(space.squares()):
        return None
    return Pit(battle_map.squares("water").issuperset(space.squares()), battle_map.depth_under(space))


def rim_around(battle_map: BattleMap, ground: Ground, space: Space) -> frozenset[Square]:
    """The corners that one who is in a pit could reach only by climbing or falling."""
    pit, sunken = pit_under(battle_map, space), ground.within(battle_map.sunken)
    level = {each for each in sunken if pit and pit.is_level_with(pit_under(battle_map, ground.space_at(each)))}
    return frozenset(near for each in level for near in each.around()) - level


def height_between(battle_map: BattleMap, one: Space, other: Space) -> int:
    """In whole squares of 1.5 m."""
    if not battle_map.depths:
        return 0
    pit = pit_under(battle_map, one)
    if pit and pit.is_level_with(pit_under(battle_map, other)):
        return 0
    return abs(battle_map.depth_under(one) - battle_map.depth_under(other)) * 2 // 3
