"""An attack being prepared: target, weapon and options, then a button for each spend."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, get_args

from django.http import QueryDict
from django.utils.translation import gettext as _

from paravent.engine.models import Data, label
from paravent.systems.gumshoe.attack import Attack
from paravent.systems.gumshoe.ballistics import SPOT_PENALTIES, Cover, ranges_of, usual_range
from paravent.systems.gumshoe.chase import chase_between
from paravent.systems.gumshoe.explosives import ThrowGrenade
from paravent.systems.gumshoe.fight import fight_of
from paravent.systems.gumshoe.house import RIFLES, Weapon
from paravent.systems.gumshoe.lineup import EndTurn
from paravent.systems.gumshoe.pools import available, title
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.tricks import Feint, MartialArts
from paravent.text.message import Value
from paravent.web.choices import Chip, Choice, choose
from paravent.web.fights import are_allies
from paravent.web.gumshoe.offers import Ladder, costs, if_allowed, ladder, priced, with_spends
from paravent.web.offers import Offer, cause, link, signed, tap
from paravent.web.pages import words
from paravent.web.visit import Visit

# A critical hit needs a wide margin, so a sure hit is not the last spend worth making.
_PAST_A_SURE_HIT = 2


def attack_panel(visit: Visit, actor: Data, cast: list[Data], query: QueryDict) -> dict[str, Any] | None:
    game = visit.view.game
    others = [each for each in cast if each["id"] != actor["id"] and each["condition"] != "dead"]
    if not others:
        return None
    others.sort(key=lambda each: are_allies(actor, each))
    target = choose(query, "target", Attack.label("target"), [Chip(each["id"], each["name"]) for each in others])
    if why_not := _cannot_attack(visit, actor, others[0]["id"]):
        return {"idle": why_not, "moves": list(_moves(visit, actor, "")) if visit.seat.is_gm else []}
    keys = dict.fromkeys([*actor["gear"], "fists"])
    arms = [Chip(key, game.house.title("weapons", key), signed(game.house.weapons[key].damage)) for key in keys]
    arm = choose(query, "weapon", Attack.label("weapon"), arms, actor["wielded"])
    if not target.chosen:
        return {"choices": [target], "moves": list(_moves(visit, actor, ""))}
    weapon: Weapon = game.house.weapons[arm.chosen]
    order: Data = {"actor": actor["id"], "target": target.chosen, "weapon": arm.chosen}
    situation = _situation(visit, order, weapon, query)
    spots = [Chip(spot, label(Attack, "called_shot", spot), f"+{harder}") for spot, harder in SPOT_PENALTIES.items()]
    spot = choose(query, "called_shot", Attack.label("called_shot"), spots)
    order |= {choice.name: choice.chosen for choice in (*situation, spot) if choice.chosen}
    options, order = _options(visit, order, actor, weapon, query.getlist("option"))
    pool = available(game, game.get(Character, actor["id"]), weapon.ability)
    return {
        "choices": [target, arm, *situation],
        "spot": spot,
        "options": options,
        "cause": cause(visit, Attack.read(order)),
        "price": priced(visit, costs(visit, Attack.read(order), actor["id"])),
        "ability": title(game, weapon.ability),
        "pool": pool,
        "spends": ladder(visit, "attack", pool, beyond=_PAST_A_SURE_HIT, **order),
        "form": link(visit, "attack", **order),
        "moves": list(_moves(visit, actor, target.chosen)),
    }


def _cannot_attack(visit: Visit, actor: Data, target: str) -> str:
    """Why no choice of weapon or target would help: it is not their turn, or they are down."""
    blow = {"actor": actor["id"], "target": target, "weapon": "fists"}
    again = {"weapon": actor["wielded"], "extra": True}
    again |= {} if visit.seat.is_gm else _second_pistol(visit, again, actor)
    if chase_between(visit.view.game, actor["id"], target):
        return ""
    why_not = cause(visit, Attack.read(blow))
    return why_not and cause(visit, Attack.read(blow | again)) and why_not


def _surcharge(visit: Visit, order: Data, change: Data) -> str:
    before, after = (Counter(costs(visit, Attack.read(each), order["actor"])) for each in (order, order | change))
    return priced(visit, after - before)


def _situation(visit: Visit, order: Data, weapon: Weapon, query: QueryDict) -> list[Choice]:
    if not weapon.ranged:
        return []
    covers = [Chip(cover, label(Attack, "cover", cover)) for cover in get_args(Cover)]
    if chase := chase_between(visit.view.game, order["actor"], order["target"]):
        # The lead sets the range. Cover differs from the vehicle's for someone on its roof.
        usual = "full" if chase.side(order["target"]).enclosed else "partial"
        return [choose(query, "cover", Attack.label("cover"), covers, usual)]
    ranges = [Chip(r, label(Attack, "range", r), _surcharge(visit, order, {"range": r})) for r in ranges_of(weapon)]
    return [
        choose(query, "range", Attack.label("range"), ranges, usual_range(weapon)),
        choose(query, "cover", Attack.label("cover"), covers, "partial"),
    ]


def _second_pistol(visit: Visit, order: Data, actor: Data) -> Data:
    spare: Counter[str] = Counter(actor["gear"]) - Counter([order["weapon"]])
    return next(({"second_weapon": key} for key in spare if visit.view.game.house.weapons[key].family == "pistol"), {})


def _variants(visit: Visit, order: Data, actor: Data, weapon: Weapon) -> Iterator[tuple[str, Value, Data]]:
    """Each option's name, label and fields. The rules then say which are allowed."""
    for dice in (1, 2, 3):
        yield f"burst-{dice}", _("Burst, +%(dice)sd6") % {"dice": dice}, {"burst": dice}
    if second := _second_pistol(visit, order, actor):
        yield "pistols", _("Two pistols"), second
    if "called_shot" not in order and (visit.view.get(order["target"]) or {}).get("wielded") != "fists":
        yield "disarm", _("Disarm"), {"called_shot": "held"}
    if chase_between(visit.view.game, order["actor"], order["target"]):
        yield "chase-pool", _("Pay from the chase pool"), {"pay_with": "chase"}
    sights = ("scope", "laser") if weapon.family in RIFLES and costs(visit, Attack.read(order), actor["id"]) else ()
    for flag in ("nonlethal", "keep_shield", "finishing", "club", *sights):
        yield flag, Attack.label(flag), {flag: True}


def _options(visit: Visit, order: Data, actor: Data, weapon: Weapon, ticked: list[str]) -> tuple[list[Chip], Data]:
    """Those on offer, and the order with the ticked ones in it."""
    chips, chosen = [], dict(order)
    if cause(visit, Attack.read(order)):
        # Once the turn is spent, two pistols or the game master may still buy another attack.
        bought = {} if visit.seat.is_gm else _second_pistol(visit, order, actor)
        variants = [("extra", Attack.label("extra"), {"extra": True} | bought)]
    else:
        variants = list(_variants(visit, order, actor, weapon))
    for name, text, fields in variants:
        if not cause(visit, Attack.read(order | fields)):
            on = name in ticked and chosen.keys().isdisjoint(fields)
            chips.append(Chip(name, text, _surcharge(visit, order, fields), on))
            chosen |= fields if on else {}
    return chips, chosen


def _feint(visit: Visit, **fields: Any) -> Offer | Ladder | None:
    points = [n for n in (1, 2, 3) if not cause(visit, Feint.read(fields | {"points": n}))]
    if len(points) < 2:
        return if_allowed(visit, "feint", **fields, points=1)
    rungs = [tap(visit, "feint", str(n), **fields, points=n) for n in points]
    pool = words(title(visit.view.game, fields["ability"]))
    return Ladder(f"feint-{fields['actor']}", Feint.title(), pool, rungs, link(visit, "feint", **fields))


def _moves(visit: Visit, actor: Data, target: str) -> Iterator[Offer | Ladder]:
    id, house = actor["id"], visit.view.game.house
    weapon: Weapon = house.weapons[actor["wielded"]]
    empty = visit.view.get(f"{id}-empty")
    sheet = visit.view.game.get(Character, id)
    athletics, shooting = (available(visit.view.game, sheet, key) for key in ("athletics", "shooting"))
    offers = [if_allowed(visit, "pick_up", actor=id), with_spends(visit, "flee", athletics, actor=id)]
    if target and not chase_between(visit.view.game, id, target):
        skills = ("weapons", "hand_to_hand") if weapon.ability == "weapons" else ("hand_to_hand", "weapons")
        feints = (_feint(visit, actor=id, target=target, ability=skill) for skill in skills)
        offers += [
            next(filter(None, feints), None),
            if_allowed(visit, "human_shield", actor=id, target=target),
            if_allowed(visit, "rush_gun", actor=id, target=target),
        ]
    if weapon.firearm:
        # Outside a fight there is no round to lose, so nothing worth spending.
        worth = shooting if fight_of(visit.view.game, sheet) else 0
        offers.append(
            with_spends(visit, "reload", worth, actor=id) if empty else if_allowed(visit, "run_dry", actor=id)
        )
    yield from filter(None, offers)
    if any(not cause(visit, ThrowGrenade(actor=id, device=key)) for key in {*sheet.devices, *list(house.devices)[:1]}):
        yield link(visit, "throw_grenade", actor=id)
    if len(set(actor["gear"])) > 1 and not cause(visit, EndTurn(actor=id)):
        yield Offer(_("Change weapons"), link(visit, "end_turn", actor=id).url)
    if visit.seat.is_gm and not cause(visit, MartialArts(actor=id)):
        yield link(visit, "martial_arts", actor=id)
