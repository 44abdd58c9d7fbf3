"""Hints for tripping, disarming, sundering, feinting and aiding."""

from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.fight import Fight, hindrance
from tests.properties.hints import anyone, one_of, seldom
from tests.properties.systems.cyber_hints import own, sheet_of, someone


def at_hand(fits=lambda each: True):
    """Mostly someone whom the actor may lay hands on."""

    def hint(player, fields):
        actor = sheet_of(player, fields)

        def is_near(each, game, _):
            together = actor and each.id != actor.id and Fight.of(game, each.id) == Fight.of(game, actor.id)
            return together and each.conscious and fits(each)

        return someone(is_near)(player, fields)

    return hint


def holds_a_melee_weapon(each):
    return not {"knife", "baton", "katana", "shock_baton"}.isdisjoint(each.in_hand)


def may_be_disarmed_back(each, game, fields):
    fight = Fight.of(game, each.id)
    others = (other for other in game.find(Creature) if other.id != each.id and Fight.of(game, other.id) == fight)
    may_act = not hindrance(game, each) and (not fight or fight.turn == each.id)
    return may_act and each.in_hand and any(map(holds_a_melee_weapon, others))


HINTS = {
    **{f"{do}.target": at_hand() for do in ("trip", "feint", "aid", "sunder")},
    "disarm.actor": someone(may_be_disarmed_back),
    "disarm.target": at_hand(holds_a_melee_weapon),
    **{f"{do}.weapon": seldom(own("gear")) for do in ("disarm", "sunder")},
    **{f"{do}.item": seldom(one_of("knife", "pistol")) for do in ("disarm", "sunder")},
    "pick_up.weapon": seldom(one_of("knife", "pistol")),
    "aid.skill": seldom(one_of("stealth", "security"), 0.3),
    "aid.other": seldom(anyone),
    **{f"{do}.decline": seldom(one_of(True)) for do in ("trip_back", "disarm_back")},
}
WEIGHTS = {"trip": 2, "disarm": 3}
