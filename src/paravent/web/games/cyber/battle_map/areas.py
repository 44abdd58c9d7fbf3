"""What a grenade or a sweep would cover, and at what risk to each, said before the tap that sends it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.http import QueryDict

from paravent.engine.offers.offer import Offer
from paravent.maps.squares import Square
from paravent.systems.cyber.combat.area_attacks import Autofire, Throw
from paravent.systems.cyber.views import CreatureView, PlayedView
from paravent.web.auth.visit import Visit
from paravent.web.games.cyber.targeted_actions import with_draws
from paravent.web.rendering.chips import Chip, Choice, choose
from paravent.web.rendering.responses import say, words
from paravent.web.table.button_odds import Chances, chances
from paravent.web.table.buttons import Button, tap


class Area(NamedTuple):
    do: str
    offer: Button
    squares: frozenset[Square]
    risks: list[tuple[str, Chances]]  # each victim's own, since counting them together would multiply the outcomes
    peril: str


def strafing(visit: Visit, actor: PlayedView, aim: Square, query: QueryDict) -> Choice:
    """The shapes of a sweep from that square, for a shooter who has more than one."""
    sweep = visit.offer(Autofire, actor=actor.id)
    field, guns = sweep.field("strafe"), sweep.field("weapon").offered
    possible = field.useful and not all(sweep.also(weapon=gun.value, at=aim.name).refusal for gun in guns)
    chips = [Chip(each.value, each.title) for each in field.offered] if possible else []
    return choose(query, "strafe", field.title, chips, "none")


def areas(visit: Visit, actor: PlayedView, aim: Square, strafe: str) -> Iterator[Area]:
    for aimed in (visit.offer(Throw, actor=actor.id), visit.offer(Autofire, actor=actor.id, strafe=strafe)):
        for weapon in aimed.field("weapon").offered:
            offer = aimed.also(weapon=weapon.value, at=aim.name)
            if not offer.refusal:
                yield _area(visit, offer, words(weapon.title))


def _area(visit: Visit, offer: Offer, weapon: str) -> Area:
    victims = [view for id in offer.outlook.caught if (view := visit.view.get(CreatureView, id))]
    names = ", ".join(each.name for each in victims)
    whom = say("cyber.screen.in-area", names=names) if names else say("cyber.screen.nobody-in-area")
    button, squares = tap(visit, offer), frozenset(map(Square.named, offer.outlook.squares))
    narrowed = [(each.name, offer.also(odds_for=each.id).action) for each in victims if offer.field("odds_for").useful]
    risks = [(name, odds) for name, action in narrowed if action and (odds := chances(visit, action))]
    return Area(
        offer.do, replace(button, price=with_draws(f"{weapon} · {whom}", offer), peril=""), squares, risks, button.peril
    )
