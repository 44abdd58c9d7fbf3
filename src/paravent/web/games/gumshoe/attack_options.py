"""The options of an attack that the rules would accept, and what each adds to its price."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.systems.gumshoe.chases.lead import chase_between
from paravent.systems.gumshoe.combat.attack import Attack
from paravent.systems.gumshoe.house import RIFLES, Weapon
from paravent.text.message import Value
from paravent.web.auth.visit import Visit
from paravent.web.games.gumshoe.offers import costs, priced
from paravent.web.rendering.chips import Chip
from paravent.web.table.old import cause

Variant = tuple[str, Value, Data]  # an option's name, label and fields
_SIGHTS: Data = {"scope": True, "laser": True}  # they only make a far shot cheaper


def attack_options(
    visit: Visit, order: Data, actor: Data, weapon: Weapon, ticked: list[str]
) -> tuple[list[Chip], Data]:
    """Those on offer, and the order with the ticked ones in it. Each is tried on top of those ticked before it."""
    chips, chosen = [], dict(order)
    for name, text, fields in (*_enablers(visit, order, actor, weapon), *_refinements(visit, order, actor)):
        if not (fields.items() <= chosen.items() or cause(visit, Attack.read(chosen | fields))):
            on = name in ticked and chosen.keys().isdisjoint(fields)
            chips.append(Chip(name, text, surcharge(visit, chosen, fields), on))
            chosen |= fields if on else {}
    return chips, chosen


def surcharge(visit: Visit, order: Data, change: Data) -> str:
    before, after = (Counter(costs(visit, Attack.read(each), order["actor"])) for each in (order, order | change))
    return priced(visit, after - before)


def second_pistol(visit: Visit, order: Data, actor: Data) -> Data:
    spare: Counter[str] = Counter(actor["gear"]) - Counter([order["weapon"]])
    return next(({"second_weapon": key} for key in spare if visit.view.game.house.weapons[key].family == "pistol"), {})


def _flag(name: str) -> Variant:
    return name, Attack.label(name), {name: True}


def _enablers(visit: Visit, order: Data, actor: Data, weapon: Weapon) -> Iterator[Variant]:
    """Those that may allow an attack which is refused as it stands."""
    if cause(visit, Attack.read(order)):
        # Once the turn is spent, two pistols or the game master may still buy another attack.
        bought = {} if visit.seat.is_gm else second_pistol(visit, order, actor)
        yield "extra", Attack.label("extra"), {"extra": True} | bought
    if chase_between(visit.view.game, order["actor"], order["target"]):
        yield "chase-pool", _("Pay from the chase pool"), {"pay_with": "chase"}
    if weapon.family in RIFLES and surcharge(visit, order | _SIGHTS, dict.fromkeys(_SIGHTS, False)):
        if cause(visit, Attack.read(order | {"scope": True})):
            yield "sights", _("Scope and laser"), _SIGHTS
        yield from map(_flag, _SIGHTS)
    yield _flag("club")


def _refinements(visit: Visit, order: Data, actor: Data) -> Iterator[Variant]:
    for dice in (1, 2, 3):
        yield f"burst-{dice}", _("Burst, +%(dice)sd6") % {"dice": dice}, {"burst": dice}
    if second := second_pistol(visit, order, actor):
        yield "pistols", _("Two pistols"), second
    if "called_shot" not in order and (visit.view.old_get(order["target"]) or {}).get("wielded") != "fists":
        yield "disarm", _("Disarm"), {"called_shot": "held"}
    yield from map(_flag, ("nonlethal", "keep_shield", "finishing"))
