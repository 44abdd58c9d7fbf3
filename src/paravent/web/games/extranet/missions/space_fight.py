"""A space fight: the narrator's page, the crew's, and the spectators'."""

from typing import Any

from django.http import HttpResponse

from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.store.ledger import journal
from paravent.systems.extranet.space.views import OwnShipView, SpaceFightView, spectators
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.games.extranet.missions.scenes import assets_of
from paravent.web.games.extranet.missions.ship_actions import Helm
from paravent.web.games.extranet.missions.ship_cards import cards_in, ships_in
from paravent.web.games.extranet.missions.space_map import chart_of
from paravent.web.games.extranet.phone_access import Phone, on_phone
from paravent.web.rendering.responses import or_404
from paravent.web.table.waiting import players_awaited, waiting

_LATEST = 6


def newest_fight(visit: Visit) -> str:
    return visit.url("extranet-fight", visit.view.find(SpaceFightView, "running")[-1].id)


def _fight(view: Viewpoint, id: str) -> SpaceFightView:
    return or_404(view.get(SpaceFightView, id))


def _in_sight(visit: Visit, view: Viewpoint, fight: SpaceFightView) -> dict[str, Any]:
    cards, posts = cards_in(view, fight), journal.latest(visit.campaign, view.seat, size=_LATEST, under=fight.id)
    up = next((card for card in cards if card.up), None)
    return {"fight": fight, "cards": cards, "up": up, "posts": list(filter(None, map(visit.discreetly, posts)))}


def _played(visit: Visit, view: Viewpoint, fight: SpaceFightView) -> dict[str, Any]:
    """For the narrator, or for one character."""
    sight = _in_sight(visit, view, fight)
    owed = waiting(visit, about=fight.order)  # a crew's fate may outlast the fight
    owed["prompts"] = [each for each in owed["prompts"] if each.prompt.blocks in ("", fight.id)]
    held_up = any(each.prompt.blocks == fight.id for each in owed["prompts"])
    own = view.get(OwnShipView, fight.turn) if sight["up"] and not held_up else None
    helm = Helm(visit, view, fight, own) if own else None
    placing = view.seat.is_gm and "placing" in visit.request.GET
    chart = chart_of(sight["cards"], None if placing or not helm else helm.plan, roomy=placing)
    return sight | owed | {"helm": helm, "placing": placing, "chart": chart}


@gm_only
def narrate(visit: Visit, id: str) -> HttpResponse:
    fight = _fight(visit.view, id)
    onward = visit.url("extranet-missions") if fight.over else visit.request.path
    played, crew = _played(visit, visit.view, fight), players_awaited(visit, id)
    return visit.render("extranet/space/page.html", after_answer=onward, crew_awaited=crew, **played)


@on_phone()
def fly(phone: Phone, id: str) -> HttpResponse:
    fight = _fight(phone.view, id)
    own = (phone.view.get(OwnShipView, ship.id) for ship in ships_in(phone.view, fight))
    assets = assets_of(phone) if any(ship and phone.id in ship.aboard for ship in own) else []
    played = _played(phone.visit, phone.view, fight)
    return phone.visit.render("extranet/space/page.html", phone=phone, me=phone.me, assets=assets, **played)


@seated
def project(visit: Visit, id: str) -> HttpResponse:
    view = spectators(visit.view, _fight(visit.view, id))
    sight = _in_sight(visit, view, _fight(view, id))
    return visit.render("extranet/space/projector.html", chart=chart_of(sight["cards"]), **sight)
