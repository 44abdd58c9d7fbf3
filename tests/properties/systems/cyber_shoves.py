"""Hints for random play: the bull rush, the overrun, water and drops."""

from paravent.engine.maps.finding import map_of
from paravent.maps.squares import distance
from paravent.systems.cyber.sheet import Creature
from tests.properties.hints import one_of, seldom
from tests.properties.systems.cyber_hints import a_foe, sheet_of, someone, such_that


def _nearest_pit(player, fields):
    actor = sheet_of(player, fields)
    sunken = sorted(map_of(player.game, actor).sunken) if actor and actor.at else ()
    return min(sunken, key=lambda each: distance(each, actor.square)).name if sunken else None


def _is_in_a_pit(creature):
    return "swimming" in creature.states or "below" in creature.states


def _rescuer(player, fields):
    """A player's character if one is near enough, since the pit's edge is seldom where they stand."""
    everyone = player.game.find(Creature)
    fallen = [each for each in everyone if _is_in_a_pit(each)]

    def is_near(each):
        return any(not (each.at and other.at) or distance(each.square, other.square) <= 1 for other in fallen)

    near = [each.id for each in everyone if each.conscious and not each.npc and each not in fallen and is_near(each)]
    return player.pick(near) or player.entity("character")


HINTS = {
    "bull_rush.target": a_foe,
    "bull_rush.behind": seldom(one_of("water", "drop", "wall"), 0.5),
    "bull_rush.metres": one_of(None, 3, 9),
    "bull_rush.gap": one_of(None, None, 1),
    "overrun.target": a_foe,
    "overrun.to": one_of(None),
    "square_taken": seldom(one_of(True), 0.1),
    "jump.actor": someone(lambda each, game, _: each.at and map_of(game, each).sunken),
    "jump.to": _nearest_pit,
    "get_out.actor": such_that(_is_in_a_pit),
    "haul_out.actor": _rescuer,
    "haul_out.target": such_that(_is_in_a_pit),
    "get_out.to": one_of(None),
}
