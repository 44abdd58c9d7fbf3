"""An attack being prepared: target, weapon and options, then a button for each spend."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from django.http import QueryDict
from django.utils.translation import gettext as _

from paravent.engine.model.base import Data, label
from paravent.systems.gumshoe.chases.lead import chase_between
from paravent.systems.gumshoe.combat.attack import Attack
from paravent.systems.gumshoe.combat.explosives import ThrowGrenade
from paravent.systems.gumshoe.combat.range_and_cover import SPOT_PENALTIES, Cover, ranges_of, usual_range
from paravent.systems.gumshoe.combat.rushing_a_gun import must_rush, points_gun
from paravent.systems.gumshoe.combat.special_moves import Feint, HumanShield, MartialArts, RushGun
from paravent.systems.gumshoe.combat.start_and_surprise import EndTurn
from paravent.systems.gumshoe.core.equipment import empty_guns, is_empty
from paravent.systems.gumshoe.core.pools import available, title
from paravent.systems.gumshoe.house import Weapon
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.turn_order import fight_of
from paravent.web.auth.visit import Visit
from paravent.web.games.gumshoe.attack_options import attack_options, second_pistol, surcharge
from paravent.web.games.gumshoe.offers import Ladder, costs, if_allowed, ladder, priced, with_spends
from paravent.web.rendering.chips import Chip, Choice, choose
from paravent.web.rendering.responses import words
from paravent.web.table.button_odds import chances
from paravent.web.table.old import Button, are_allies, cause, is_down, link, signed, tap

# A critical hit needs a wide margin, so a sure hit is not the last spend worth making.
_PAST_A_SURE_HIT = 2


def attack_panel(visit: Visit, actor: Data, cast: list[Data], query: QueryDict) -> dict[str, Any] | None:
    game = visit.view.game
    others = [each for each in cast if each["id"] != actor["id"] and each["condition"] != "dead"]
    if not others:
        return None
    target = _target(visit, actor, others, query)
    if why_not := _cannot_attack(visit, actor, target.chips[0].value):
        return {"idle": why_not, "moves": list(_moves(visit, actor, "")) if visit.seat.is_gm else []}
    keys = dict.fromkeys([*actor["gear"], "fists"])
    arms = [Chip(key, game.house.title("weapons", key), signed(game.house.weapons[key].damage)) for key in keys]
    arm = choose(query, "weapon", Attack.label("weapon"), arms, actor["wielded"])
    if not target.chosen:
        return {"target": target, "moves": list(_moves(visit, actor, ""))}
    victim = next(each for each in others if each["id"] == target.chosen)
    weapon: Weapon = game.house.weapons[arm.chosen]
    order: Data = {"actor": actor["id"], "target": target.chosen, "weapon": arm.chosen}
    situation = _situation(visit, order, weapon, query)
    spots = [Chip(spot, label(Attack, "called_shot", spot), f"+{harder}") for spot, harder in SPOT_PENALTIES.items()]
    spot = choose(query, "called_shot", Attack.label("called_shot"), spots)
    order |= {choice.name: choice.chosen for choice in (*situation, spot) if choice.chosen}
    options, order = attack_options(visit, order, actor, weapon, query.getlist("option"))
    if order.get("club"):  # a butt is a melee weapon: it has another pool, and neither range nor cover
        order = {name: value for name, value in order.items() if all(name != choice.name for choice in situation)}
        weapon, situation = weapon.model_copy(update={"family": "melee"}), []
    rushing = not weapon.ranged and _under_the_gun(visit, order)
    if rushing and not chase_between(game, actor["id"], target.chosen):
        situation = [_start(order, query)]
        order["range"] = situation[0].chosen
    pool = available(game, game.get(Character, actor["id"]), weapon.ability)
    return {
        "target": target,
        "weapon": arm,
        "situation": situation,
        "rushing": rushing and order.get("range") != "point_blank",
        "spot": spot,
        "options": options,
        "cause": cause(visit, Attack.read(order)),
        "price": priced(visit, costs(visit, Attack.read(order), actor["id"])),
        "ability": title(game, weapon.ability),
        "pool": pool,
        "spends": ladder(visit, "attack", pool, beyond=_PAST_A_SURE_HIT, **order),
        "form": link(visit, "attack", **order),
        "ally": are_allies(actor, victim) and victim,
        "moves": list(_moves(visit, actor, target.chosen)),
    }


def _target(visit: Visit, actor: Data, others: list[Data], query: QueryDict) -> Choice:
    """Enemies on their feet come first, and in a fight the last of them needs no tap."""
    down = {each["id"] for each in others if is_down(visit, each["id"])}
    ranked = sorted(others, key=lambda each: (are_allies(actor, each), each["id"] in down))
    chips = [Chip(each["id"], each["name"], _("down") if each["id"] in down else "") for each in ranked]
    threats = [each["id"] for each in others if not (are_allies(actor, each) or each["id"] in down)]
    obvious = len(threats) == 1 and fight_of(visit.view.game, visit.view.game.get(Character, actor["id"]))
    return choose(query, "target", Attack.label("target"), chips, threats[0] if obvious else "")


def _cannot_attack(visit: Visit, actor: Data, target: str) -> str:
    """Why no choice of weapon or target would help: it is not their turn, or they are down."""
    blow = {"actor": actor["id"], "target": target, "weapon": "fists"}
    again = {"weapon": actor["wielded"], "extra": True}
    again |= {} if visit.seat.is_gm else second_pistol(visit, again, actor)
    if chase_between(visit.view.game, actor["id"], target):
        return ""
    why_not = cause(visit, Attack.read(blow))
    return why_not and cause(visit, Attack.read(blow | again)) and why_not


def _situation(visit: Visit, order: Data, weapon: Weapon, query: QueryDict) -> list[Choice]:
    if not weapon.ranged:
        return []
    covers = [Chip(cover, label(Attack, "cover", cover)) for cover in get_args(Cover)]
    if chase := chase_between(visit.view.game, order["actor"], order["target"]):
        # The lead sets the range. Cover differs from the vehicle's for someone on its roof.
        usual = "full" if chase.side(order["target"]).enclosed else "partial"
        return [choose(query, "cover", Attack.label("cover"), covers, usual)]
    ranges = [Chip(r, label(Attack, "range", r), surcharge(visit, order, {"range": r})) for r in ranges_of(weapon)]
    return [
        choose(query, "range", Attack.label("range"), ranges, usual_range(weapon)),
        choose(query, "cover", Attack.label("cover"), covers, "partial"),
    ]


def _under_the_gun(visit: Visit, order: Data) -> bool:
    game = visit.view.game
    actor, target = (game.get(Character, order[role]) for role in ("actor", "target"))
    return points_gun(game, target) if chase_between(game, actor.id, target.id) else must_rush(game, actor, target)


def _start(order: Data, query: QueryDict) -> Choice:
    """Named after its target, so that a choice made for one is not carried over to another."""
    chips = [Chip("close", _("From a distance")), Chip("point_blank", _("Already within reach"))]
    return choose(query, f"start-{order['target']}", _("Where from"), chips, "close")


def _closing_in(visit: Visit, actor: str, target: str) -> Iterator[Button | None]:
    """A grab and a rush, each with the risk of being shot on the way."""
    pair = {"actor": actor, "target": target}
    grab, rush = (if_allowed(visit, do, **pair) for do in ("human_shield", "rush_gun"))
    if grab and _under_the_gun(visit, pair):
        risk = chances(visit, HumanShield(actor=actor, target=target, range="close"))
        grab = replace(grab, url=link(visit, "human_shield", **pair, range="close").url, price="", chances=risk)
    if rush and _under_the_gun(visit, pair):
        rush = replace(rush, chances=chances(visit, RushGun(actor=actor, target=target)))
    yield from (grab, rush)


def _feint(visit: Visit, **fields: Any) -> Button | Ladder | None:
    points = [n for n in (1, 2, 3) if not cause(visit, Feint.read(fields | {"points": n}))]
    if len(points) < 2:
        return if_allowed(visit, "feint", **fields, points=1)
    rungs = [tap(visit, "feint", str(n), **fields, points=n) for n in points]
    pool = words(title(visit.view.game, fields["ability"]))
    return Ladder(f"feint-{fields['actor']}", Feint.title(), pool, rungs, link(visit, "feint", **fields))


def _moves(visit: Visit, actor: Data, target: str) -> Iterator[Button | Ladder]:
    id, house = actor["id"], visit.view.game.house
    weapon: Weapon = house.weapons[actor["wielded"]]
    sheet = visit.view.game.get(Character, id)
    athletics, shooting = (available(visit.view.game, sheet, key) for key in ("athletics", "shooting"))
    offers = [if_allowed(visit, "pick_up", actor=id), with_spends(visit, "flee", athletics, actor=id)]
    if target and not chase_between(visit.view.game, id, target):
        skills = ("weapons", "hand_to_hand") if weapon.ability == "weapons" else ("hand_to_hand", "weapons")
        feints = (_feint(visit, actor=id, target=target, ability=skill) for skill in skills)
        offers += [next(filter(None, feints), None), *_closing_in(visit, id, target)]
    if empty_guns(visit.view.game, id):
        # Outside a fight there is no round to lose, so nothing worth spending.
        worth = shooting if fight_of(visit.view.game, sheet) else 0
        offers.append(with_spends(visit, "reload", worth, actor=id))
    if weapon.firearm and not is_empty(visit.view.game, sheet, sheet.wielded):
        offers.append(if_allowed(visit, "run_dry", actor=id))
    yield from filter(None, offers)
    if any(not cause(visit, ThrowGrenade(actor=id, device=key)) for key in {*sheet.devices, *list(house.devices)[:1]}):
        yield link(visit, "throw_grenade", actor=id)
    if len(set(actor["gear"])) > 1 and not cause(visit, EndTurn(actor=id)):
        yield Button(_("Change weapons"), link(visit, "end_turn", actor=id).url)
    if visit.seat.is_gm and not cause(visit, MartialArts(actor=id)):
        yield link(visit, "martial_arts", actor=id)
