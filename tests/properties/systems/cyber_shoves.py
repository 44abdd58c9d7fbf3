"""Hints for random play: the bull rush, the overrun, water and drops."""

from paravent.engine.maps.finding import map_of
from paravent.maps.squares import distance
from tests.properties.hints import one_of, seldom
from tests.properties.systems.cyber_hints import a_foe, sheet_of, someone, such_that


def _nearest_pit(player, fields):
    actor = sheet_of(player, fields)
    sunken = sorted(map_of(player.game, actor).sunken) if actor and actor.at else ()
    return min(sunken, key=lambda each: distance(each, actor.square)).name if sunken else None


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
    "get_out.actor": such_that(lambda each: "swimming" in each.states or "below" in each.states),
    "haul_out.target": such_that(lambda each: "swimming" in each.states or "below" in each.states),
    "get_out.to": one_of(None),
}
