"""Hints for tripping, disarming, sundering, feinting and aiding."""

from paravent.systems.cyber.turns.fight import Fight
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


def armed(each):
    return each.in_hand and not each.in_hand[0].endswith(("pistol", "gun"))


HINTS = {
    **{f"{do}.target": at_hand() for do in ("trip", "feint", "aid", "sunder")},
    "disarm.target": at_hand(armed),
    **{f"{do}.weapon": seldom(own("gear")) for do in ("disarm", "sunder")},
    **{f"{do}.item": seldom(one_of("knife", "pistol")) for do in ("disarm", "sunder")},
    "pick_up.weapon": seldom(one_of("knife", "pistol")),
    "aid.skill": seldom(one_of("stealth", "security"), 0.3),
    "aid.other": seldom(anyone),
    **{f"{do}.decline": seldom(one_of(True)) for do in ("trip_back", "disarm_back")},
}
WEIGHTS = {"trip": 2, "disarm": 3}
