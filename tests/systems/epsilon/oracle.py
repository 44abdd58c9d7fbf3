"""The damage of one attack, in icepool. It is written from the rules, and shares nothing with the engine."""

from functools import cache

from icepool import Die, d6

# The skill, the dice, and the number added.
WEAPONS = {
    "fists": ("unarmed", 1, -2),
    "brass_knuckles": ("unarmed", 1, -1),
    "kick": ("unarmed", 1, -1),
    "bite": ("unarmed", 0, 1),
    "knife": ("melee", 1, -1),
    "baton": ("melee", 1, -2),
    "shock_baton": ("melee", 1, 0),
    "monofilament_whip": ("melee", 1, 0),
    "sword": ("melee", 1, 2),
    "taser": ("firearms", 0, 2),
    "dart_pistol": ("firearms", 0, 1),
    "light_pistol": ("firearms", 1, 1),
    "heavy_pistol": ("firearms", 1, 2),
    "shotgun": ("firearms", 1, 1),
    "submachine_gun": ("firearms", 1, 1),
    "assault_rifle": ("firearms", 1, 2),
    "heavy_machine_gun": ("heavy_weapons", 1, 4),
    "rocket_launcher": ("heavy_weapons", 4, 3),
    "plastic": ("explosives", 10, 4),
    "crossbow": ("firearms", 1, 0),
}
BURSTS = ("submachine_gun", "assault_rifle", "heavy_machine_gun")

_BARAKA = (12 + d6.explode(depth=14)).map(lambda total: (total, True))
# The total, and whether the dice were a double.
_ROLL = Die([_BARAKA if a == b == 6 else (a + b, a == b) for a in range(1, 7) for b in range(1, 7)])


@cache
def _verdict(edge):
    def against(attack, double):
        def verdict(defence):
            hit = attack != 2 and (defence == 2 or attack + edge > defence)
            return "miss" if not hit else "precise" if double else "hit"

        return _ROLL.marginals[0].map(verdict)

    return _ROLL.map(against, star=True)


def damage(weapon, edge, *, strength=3, ammunition="", scope=0, kilograms=1):
    """`edge` is all that is added to the attack dice, less all that is added to the defence dice."""
    skill, count, added = WEAPONS[weapon]
    added += (max(strength - 3, 0) if skill == "unarmed" else 0) + (weapon == "shotgun" and ammunition != "")
    one = Die([2]) if ammunition == "stun" else (count @ d6 + added).clip(1 if weapon == "knife" else 0)
    one += d6 if ammunition == "explosive" else 0
    hit = (d6 if weapon in BURSTS else kilograms) @ one + scope
    return _verdict(edge).map({"miss": 0, "hit": hit, "precise": hit + d6})
