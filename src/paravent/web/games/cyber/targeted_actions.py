"""What the creature being played can do: to a target, to someone who needs first aid, or to a square."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.http import QueryDict

from paravent.engine.maps.placing import Place
from paravent.engine.offers.offer import Offer
from paravent.engine.offers.options import FieldOffer
from paravent.maps.squares import Square
from paravent.systems.cyber.city.drowning import Surface
from paravent.systems.cyber.city.fever import Treat
from paravent.systems.cyber.city.fire import Smother
from paravent.systems.cyber.city.hazards import DigOut
from paravent.systems.cyber.city.sinking import HaulOut
from paravent.systems.cyber.city.water_and_drops import Jump
from paravent.systems.cyber.combat.area_attacks import Explosion
from paravent.systems.cyber.combat.attack import Attack, Charge, CoupDeGrace
from paravent.systems.cyber.combat.movement import Move, Run, Step, Withdraw
from paravent.systems.cyber.grappling.dragging import Drag
from paravent.systems.cyber.grappling.handcuffs import Handcuff, Uncuff
from paravent.systems.cyber.house import House
from paravent.systems.cyber.recovery.healing import Rouse, Stabilise
from paravent.systems.cyber.views import CreatureView, PlayedView
from paravent.text.message import Value, message
from paravent.web.auth.visit import Visit
from paravent.web.games.cyber.grapple_card import mates_of
from paravent.web.games.cyber.special_attacks import special_attacks
from paravent.web.rendering.chips import Chip, Choice, choose
from paravent.web.rendering.responses import say
from paravent.web.table.buttons import Button, cause, link, noted, price_in_words, tap_if_allowed

_CIRCUMSTANCES = ("distance", "cover", "concealment", "flanking", "higher_ground", "into_melee")
_DISTANCES = (1, 2, 4, 8, 12, 20, 40)


def against(visit: Visit, actor: PlayedView, target: CreatureView, query: QueryDict) -> dict[str, Any]:
    pair = {"actor": actor.id, "target": target.id}
    attack = visit.offer(Attack, **pair)
    stated = [] if actor.at and target.at else [_circumstance(attack.field(name), query) for name in _CIRCUMSTANCES]
    in_force = [each for each in stated if each.chosen != "none"]
    attack = attack.also(**{each.name: _typed(each) for each in in_force})
    shown = {
        "name": target.name,
        "in_hand": target.in_hand,
        "facts": attack.outlook.facts,
        "ally": bool(attack.dangers),
        "circumstances": stated,
        "in_force": [_in_words(each) for each in in_force],
    }
    if not actor.may_try(Attack):
        return shown | {"cause": cause(attack.also(weapon=attack.field("weapon").likely)), "form": link(visit, attack)}
    weapons = [each.value for each in attack.field("weapon").offered]
    off_hand = _off_hand(attack, query)
    ways = _ways(visit, attack, off_hand.chosen)
    possible = [Chip(name, title) for name, (title, offer) in ways.items() if _is_possible(offer, weapons)]
    way = choose(query, "way", say("cyber.screen.how"), possible, possible[0].value if possible else "single")
    chosen = ways[way.chosen][1]
    cuffs = () if target.id in mates_of(visit.view, actor.id) else (Handcuff,)  # the grapple's card has that button
    aids = (visit.offer(kind, **pair) for kind in (Rouse, DigOut, Smother, Surface, HaulOut, Treat, *cuffs, Uncuff))
    return shown | {
        "choices": [way, off_hand] if "off_hand" in chosen.given else [way],
        "cause": "" if possible else cause(chosen.also(weapon=attack.field("weapon").likely)),
        "weapons": [button for key in weapons for button in _blow(visit, actor, chosen, key, target.name)],
        "moves": [button for offer in aids for button in tap_if_allowed(visit, offer, odds=True)],
        "form": link(visit, chosen),
        "special": special_attacks(visit, actor.id, target.id, query),
    }


def _is_possible(offer: Offer, weapons: list[str]) -> bool:
    return not all(offer.also(weapon=key).refusal for key in weapons)


def _ways(visit: Visit, attack: Offer, off_hand: str) -> dict[str, tuple[Value, Offer]]:
    single, *others = attack.field("mode").offered
    return {
        "single": (say("cyber.screen.one-attack"), attack),
        "full": (Attack.label("full"), attack.also(full=True)),
        **{each.value: (each.title, attack.also(mode=each.value)) for each in others if each.rank == single.rank},
        **({"two_weapons": (say("cyber.screen.two-weapons"), attack.also(off_hand=off_hand))} if off_hand else {}),
        "charge": (Charge.title(), visit.offer(Charge, **attack.given)),
        "coup": (CoupDeGrace.title(), visit.offer(CoupDeGrace, **attack.given)),
    }


def _off_hand(attack: Offer, query: QueryDict) -> Choice:
    """Fists are left to the full form."""
    field = attack.field("off_hand")
    titles = {each.value: each.title for each in field.offered if each.value != "fists"}
    chips = [Chip(key, title) for key, title in titles.items() if _is_possible(attack.also(off_hand=key), [*titles])]
    return choose(query, "off_hand", field.title, chips, chips[0].value if chips else "")


def _blow(visit: Visit, actor: PlayedView, offer: Offer, key: str, target: str) -> list[Button]:
    """The fold around the weapons already warns of an ally."""
    armed = offer.also(weapon=key)
    buttons = tap_if_allowed(visit, armed, visit.view.row_title("weapons", key), odds=True)
    note = f"{weapon_note(visit, actor, key)} → {target}"
    return [replace(each, price=with_draws(note, armed), peril="") for each in buttons]


def with_draws(note: str, offer: Offer) -> str:
    """What the deed itself costs goes without saying, but not the weapons that it must draw."""
    draws = offer.price[1:]
    return f"{note} · {price_in_words(draws)}" if draws else note


def weapon_note(visit: Visit, bearer: PlayedView, key: str) -> str:
    weapon, left = visit.view.house(House).weapons[key], bearer.loaded.get(key)
    dice = bearer.damage_dice.get(key, weapon.damage)
    note = dice if left is None else f"{dice} · {left}/{weapon.magazine}"
    if key not in bearer.damaged:
        return note
    damage = say("cyber.screen.damaged", left=bearer.damaged[key], most=weapon.toughness)
    return f"{note} · {damage}"


def _circumstance(field: FieldOffer, query: QueryDict) -> Choice:
    if field.has_options:
        chips = [Chip(each.value, each.title) for each in field.offered]
    elif field.spec.shape == "flag":
        chips = [Chip("none", say("page.form.no")), Chip("yes", say("page.form.yes"))]
    else:
        chips = [Chip("none", "—"), *(Chip(str(squares), squares) for squares in _DISTANCES)]
    return choose(query, field.spec.name, field.title, chips, "none")


def _typed(choice: Choice) -> str | int | bool:
    return int(choice.chosen) if choice.chosen.isdigit() else choice.chosen == "yes" or choice.chosen


def _in_words(choice: Choice) -> Value:
    return message("cyber.part.squares", count=int(choice.chosen)) if choice.chosen.isdigit() else choice.label


class FirstAid(NamedTuple):
    offers: list[Button]
    causes: list[tuple[str, str]]  # each missing button's title, with the reason


def first_aid(visit: Visit, actor: PlayedView, others: list[CreatureView], target: str, *, may_act: bool) -> FirstAid:
    """For the target, and for each dying ally of someone who may act."""
    aid = FirstAid([], [])
    for patient in others:
        if patient.id == target or (may_act and patient.condition == "dying" and patient.id in actor.spared):
            title = say("cyber.screen.stabilise", name=patient.name)
            offer = visit.offer(Stabilise, actor=actor.id, target=patient.id)
            aid.offers.extend(tap_if_allowed(visit, offer, title, odds=True))
            if offer.refusal and patient.condition in ("dying", "stable"):
                aid.causes.append((title, cause(offer)))
    return aid


def toward(visit: Visit, actor: PlayedView, square: Square, *, free: bool) -> dict[str, Any]:
    """Only a free square is somewhere to go: a tap on someone who stands aims at them."""
    step, move, run, leave = (visit.offer(kind, actor=actor.id, to=square.name) for kind in (Step, Move, Run, Withdraw))
    buttons: list[Button] = []
    found: dict[str, Any] = {}
    if free and actor.at:
        walks = noted(tap_if_allowed(visit, move), *move.outlook.facts)
        drags = tap_if_allowed(visit, visit.offer(Drag, actor=actor.id, to=square.name), odds=True)
        goes = walks or drags or noted(tap_if_allowed(visit, run), say("cyber.screen.no-dexterity"))
        goes = goes or tap_if_allowed(visit, visit.offer(Jump, actor=actor.id, to=square.name))
        stays = noted(tap_if_allowed(visit, leave.also(stays=True)), say("cyber.screen.and-stay"))
        leaves = noted(tap_if_allowed(visit, leave), say("cyber.screen.and-leave"))
        buttons = [*tap_if_allowed(visit, step), *goes, *leaves, *stays]
        found = {
            "path": walks and move.outlook.squares,
            "barred": not goes and cause(move),
            "no_way_out": stays and cause(leave),
        }
        if visit.seat.is_gm:
            buttons += noted(tap_if_allowed(visit, visit.offer(Place, target=actor.id, at=square.name)), actor.name)
    if visit.seat.is_gm:
        buttons.append(link(visit, visit.offer(Explosion, at=square.name)))
    return found | {"toward": buttons}
