"""Hints for the conditions, damage, poisons and drowning of the cyberpunk game."""

from paravent.systems.cyber.afflictions.afflict import lasting_conditions
from paravent.systems.cyber.city.drowning import lacks_air
from tests.properties.hints import one_of, seldom
from tests.properties.systems.cyber_hints import in_state, several, such_that


def a_condition(player, fields):
    """With vitality, the stunned can be roused."""
    if player.game.house.vitality and player.chance(0.5):
        return "stunned"
    return player.pick([*lasting_conditions(player.game.house), "disabled", "stable"])


HINTS = {
    "afflict.state": a_condition,
    "afflict.rounds": one_of(None, 1, 2, 3),
    "damage.formula": one_of(None, "2d6"),
    "damage.points": one_of(1, 7, 12),
    "drown.targets": several(such_that(lambda each: each.conscious and not each.npc)),
    "surface.actor": such_that(lacks_air),
    "surface.target": seldom(such_that(lacks_air)),
    "treat.actor": in_state("fever"),
    "treat.target": in_state("fever"),
    "check.rounds_a_try": one_of(None, None, 2),
    **dict.fromkeys(("first_damage", "first_rounds", "second_damage", "second_rounds"), one_of("", "1d4")),
}
WEIGHTS = dict.fromkeys(("damage", "poison", "treat"), 0.4) | {"surface": 2, "afflict": 2, "rouse": 3}
