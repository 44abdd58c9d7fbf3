"""A space fight: the narrator's page, the crew's, and the spectators'."""

from typing import Any

from django.http import Http404, HttpResponse

from paravent.engine.model.base import Data
from paravent.engine.model.seats import Seat
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.store.ledger import journal
from paravent.systems.extranet.house import House
from paravent.systems.extranet.network.inventory import goods_of
from paravent.systems.extranet.scenes.narration import Scene
from paravent.systems.extranet.space.ships import SpaceFight
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.games.extranet.missions.scenes import assets_of
from paravent.web.games.extranet.missions.ship_actions import Helm
from paravent.web.games.extranet.missions.ship_cards import card_of, turn_of
from paravent.web.games.extranet.missions.space_map import chart_of
from paravent.web.games.extranet.phone_access import Phone, on_phone
from paravent.web.table.waiting import waiting

_LATEST = 6


def _in_sight(visit: Visit, view: Viewpoint, id: str) -> dict[str, Any]:
    fight = view.old_get(id, SpaceFight)
    if fight is None:
        raise Http404
    seen = [] if fight["over"] else filter(None, map(view.old_get, fight["order"]))
    camps: dict[str, int] = {}
    ships = [card_of(view, ship) | turn_of(view, fight, ship["id"]) for ship in seen]
    for ship in sorted(ships, key=lambda ship: alphabetical(ship["name"])):
        ship["colour"] = camps.setdefault(ship["side"].casefold() or ship["id"], len(camps)) % 8
    posts = journal.latest(visit.campaign, view.seat, size=_LATEST, under=id)
    up = next((ship for ship in ships if ship["up"]), None)
    return {"fight": fight, "ships": ships, "up": up, "posts": list(filter(None, map(visit.discreetly, posts)))}


def _played(visit: Visit, sight: dict[str, Any], character: str = "") -> dict[str, Any]:
    """For the narrator, or for one character."""
    fight, ships, up = sight["fight"], sight["ships"], sight["up"]
    owed = waiting(visit, about=fight["order"])  # a crew's fate may outlast the fight
    owed["prompts"] = [each for each in owed["prompts"] if each.prompt["blocks"] in ("", fight["id"])]
    held_up = any(each.prompt["blocks"] == fight["id"] for each in owed["prompts"])
    plays = up and not held_up and (not character or character in _people(up))
    helm = Helm(visit, fight, up, ships, character) if plays else None
    placing = not character and "placing" in visit.request.GET
    chart = chart_of(ships, None if placing or not helm else helm.plan, roomy=placing)
    return sight | owed | {"helm": helm, "placing": placing, "chart": chart}


def _people(ship: Data) -> list[str]:
    return [*(ship.get(post, "") for post in ("owner", "pilot", "copilot")), *ship.get("passengers", ())]


@gm_only
def narrate(visit: Visit, id: str) -> HttpResponse:
    return visit.render("extranet/space/page.html", **_played(visit, _in_sight(visit, visit.view, id)))


@on_phone()
def fly(phone: Phone, id: str) -> HttpResponse:
    sight = _in_sight(phone.visit, phone.view, id)
    aboard = any(
        phone.id in (ship.get("pilot"), ship.get("copilot"), *ship.get("passengers", ())) for ship in sight["ships"]
    )
    assets = assets_of(phone, _spent_by_actions(phone.house) if sight["up"] else ()) if aboard else []
    played = _played(phone.visit, sight, phone.id)
    # A crew may be in the fight without being in its scene.
    scene = phone.view.old_get(phone.view.game.get(SpaceFight, id).scene, Scene) if sight["fight"]["over"] else None
    return phone.visit.render(
        "extranet/space/page.html", phone=phone, me=phone.me, assets=assets, scene=scene, **played
    )


def _spent_by_actions(house: House) -> set[tuple[str, str]]:
    """Declaring one of these as well would spend it twice."""
    rows = house.ship_actions.values()
    return {("skills", row.aid) for row in rows} | {(lot.shelf, lot.key) for row in rows for lot in goods_of(row)}


@seated
def project(visit: Visit, id: str) -> HttpResponse:
    """Whoever opens it, it shows only what every ship in the fight knows."""
    if visit.view.old_get(id, SpaceFight) is None:
        raise Http404
    game = visit.view.game
    spectators = Viewpoint(game.system, game.ledger, Seat(characters=frozenset([id])), game.occasion.wall)
    sight = _in_sight(visit, spectators, id)
    return visit.render("extranet/space/projector.html", chart=chart_of(sight["ships"]), **sight)
