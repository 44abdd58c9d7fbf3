"""An attack being prepared: target, weapon and options, then a button for each spend."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.http import QueryDict

from paravent.engine.model.base import Data
from paravent.engine.model.choices import Cost
from paravent.engine.offers.offer import Offer
from paravent.systems.gumshoe.combat.attack import Attack
from paravent.systems.gumshoe.combat.range_and_cover import SPOT_PENALTIES
from paravent.systems.gumshoe.combat.rushing_a_gun import UNDER_FIRE
from paravent.systems.gumshoe.house import House
from paravent.systems.gumshoe.views import AgentView, FighterView
from paravent.text.message import Value, signed
from paravent.web.auth.visit import Visit
from paravent.web.games.gumshoe.buttons import most_spent, spend_buttons
from paravent.web.games.gumshoe.moves import other_moves
from paravent.web.rendering.chips import Chip, Choice, choose
from paravent.web.rendering.responses import say, words
from paravent.web.table.buttons import cause, link, price_in_words

Variant = tuple[str, Value, Data]  # an option's name, label and fields
_SIGHTS: Data = {"scope": True, "laser": True}  # they only make a far shot cheaper
# A critical hit needs a wide margin, so a sure hit is not the last spend worth making.
_PAST_A_SURE_HIT = 2


def attack_panel(visit: Visit, actor: AgentView, cast: list[FighterView], query: QueryDict) -> dict[str, Any] | None:
    offer = visit.offer(Attack, actor=actor.id)
    targets = offer.field("target")
    ranks = {option.value: option.rank for option in targets.suitable if not option.refusal}
    others = sorted((each for each in cast if each.id in ranks), key=lambda each: ranks[each.id])
    if not others:
        return None
    first = offer.also(target=others[0].id, weapon=actor.wielded)
    has_no_target = first.is_out_of_turn or not targets.offers_any
    if has_no_target and first.also(**_extra(visit, first, actor)).refusal:  # down, or out of turn
        return {"idle": cause(first), "moves": list(other_moves(visit, actor)) if visit.seat.is_gm else []}
    chips = [Chip(each.id, each.name, say("gumshoe.screen.down") if each.down else "") for each in others]
    target = choose(query, "target", targets.title, chips, targets.likely or "")
    panel = {"target": target, "moves": list(other_moves(visit, actor, target.chosen))}
    victim = next((each for each in others if each.id == target.chosen), None)
    return panel | _aim(visit, actor, victim, query) if victim else panel


def _aim(visit: Visit, actor: AgentView, victim: FighterView, query: QueryDict) -> dict[str, Any]:
    house, keys = visit.view.house(House), dict.fromkeys([*actor.gear, "fists"])
    arms = [Chip(key, house.title("weapons", key), signed(house.weapons[key].damage)) for key in keys]
    weapon = choose(query, "weapon", Attack.label("weapon"), arms, actor.wielded)
    offer = visit.offer(Attack, actor=actor.id, target=victim.id, weapon=weapon.chosen)
    spots = offer.field("called_shot")
    chips = [Chip(each.value, each.title, signed(SPOT_PENALTIES[each.value])) for each in spots.options]
    spot = choose(query, "called_shot", spots.title, chips)
    situation = _situation(offer, query)
    offer = _with(offer, situation | {"called_shot": spot})
    options, offer = _options(visit, offer, actor, victim, query.getlist("option"))
    if "club" in offer.given or "throw" in offer.given:  # a shot has become a blow, or the reverse
        offer = offer.without(*situation)
        situation = _situation(offer, query)
        offer = _with(offer, situation)
    return {
        "weapon": weapon,
        "situation": list(situation.values()),
        "rushing": UNDER_FIRE in offer.dangers,
        "ally": any(danger != UNDER_FIRE for danger in offer.dangers) and victim,
        "spot": spot,
        "options": options,
        "cause": cause(offer),
        "price": price_in_words(offer.price),
        "ability": offer.field("spend").hint,
        "pool": most_spent(offer),
        "spends": not offer.refusal and spend_buttons(visit, offer, beyond=_PAST_A_SURE_HIT),
        "form": link(visit, offer),
    }


def _with(offer: Offer, choices: dict[str, Choice]) -> Offer:
    return offer.also(**{name: choice.chosen for name, choice in choices.items() if choice.chosen})


def _situation(offer: Offer, query: QueryDict) -> dict[str, Choice]:
    """By field: the range and the cover of a shot, or where a blow starts from."""
    distance, cover = offer.field("range"), offer.field("cover")
    choices = {}
    if distance.useful and cover.useful:
        shots = ((each, offer.also(range=each.value)) for each in distance.offered)
        chips = [Chip(each.value, each.title, _surcharge(offer, shot)) for each, shot in shots]
        choices["range"] = choose(query, "range", distance.title, chips, distance.likely)
    elif distance.useful:
        chips = [Chip("close", say("gumshoe.screen.from-afar")), Chip("point_blank", say("gumshoe.screen.in-reach"))]
        name = f"start-{offer.given['target']}"  # so that a choice made for one target is not carried over to another
        choices["range"] = choose(query, name, say("gumshoe.screen.where-from"), chips, distance.likely)
    if cover.useful:
        chips = [Chip(each.value, each.title) for each in cover.options]
        choices["cover"] = choose(query, "cover", cover.title, chips, cover.likely)
    return choices


def _options(
    visit: Visit, offer: Offer, actor: AgentView, victim: FighterView, ticked: list[str]
) -> tuple[list[Chip], Offer]:
    """Those that the rules accept, each on top of those ticked before it, and the offer with the ticked ones in it."""
    chips = []
    for name, text, fields in (*_enablers(visit, offer, actor), *_refinements(offer, actor, victim)):
        if not (fields.items() <= offer.given.items() or (tried := offer.also(**fields)).refusal):
            on = name in ticked and offer.given.keys().isdisjoint(fields)
            chips.append(Chip(name, text, _surcharge(offer, tried), on))
            offer = tried if on else offer
    return chips, offer


def _enablers(visit: Visit, offer: Offer, actor: AgentView) -> Iterator[Variant]:
    """Those that may allow an attack which is refused as it stands."""
    if offer.refusal:
        yield "extra", Attack.label("extra"), _extra(visit, offer, actor)
    if offer.field("pay_with").useful:
        yield "chase-pool", say("gumshoe.screen.pay-from-chase-pool"), {"pay_with": "chase"}
    if offer.field("scope").useful and offer.also(**_SIGHTS).price != offer.price:
        if offer.also(scope=True).refusal:
            yield "sights", say("gumshoe.screen.scope-and-laser"), _SIGHTS
        yield from map(_flag, _SIGHTS)
    yield _flag("club")
    if offer.field("throw").useful:
        yield _flag("throw")


def _refinements(offer: Offer, actor: AgentView, victim: FighterView) -> Iterator[Variant]:
    for dice in (1, 2, 3) if offer.field("burst").useful else ():
        yield f"burst-{dice}", say("gumshoe.screen.burst", dice=dice), {"burst": dice}
    if second := _second_pistol(offer, actor):
        yield "pistols", say("gumshoe.two-pistols"), second
    if "called_shot" not in offer.given and victim.wielded != "fists":
        yield "disarm", say("gumshoe.screen.disarm"), {"called_shot": "held"}
    yield from map(_flag, ("nonlethal", "keep_shield", "finishing"))


def _flag(name: str) -> Variant:
    return name, Attack.label(name), {name: True}


def _extra(visit: Visit, offer: Offer, actor: AgentView) -> Data:
    """Once the turn is spent, two pistols or the game master may still buy another attack."""
    return {"extra": True} | ({} if visit.seat.is_gm else _second_pistol(offer, actor))


def _second_pistol(offer: Offer, actor: AgentView) -> Data:
    spare = Counter(actor.gear) - Counter([offer.given["weapon"]])
    pistols = [each.value for each in offer.field("second_weapon").offered if spare[each.value]] if spare else []
    return {"second_weapon": pistols[0]} if pistols else {}


def _surcharge(offer: Offer, changed: Offer) -> str:
    before, after = (Counter({words(of): n for n, of in each.price}) for each in (offer, changed))
    return price_in_words(Cost(amount, of) for of, amount in (after - before).items())
