"""Missions: the scenes and space fights under way, and a scene's thread, for the narrator and on a phone."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse

from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.declared_skills_and_gear import ASSETS, Declare
from paravent.systems.extranet.scenes.dangers import ResolveDanger
from paravent.systems.extranet.scenes.narration import Passage
from paravent.systems.extranet.space.views import SpaceFightView
from paravent.systems.extranet.views import AccountView, DangerView, SceneView
from paravent.text.message import Message
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.games.extranet.missions.ship_cards import fleet, ships_in
from paravent.web.games.extranet.phone_access import Phone, on_phone, paged
from paravent.web.rendering.responses import or_404, words
from paravent.web.table.buttons import Button, tap
from paravent.web.table.waiting import waiting


def under_way(view: Viewpoint, character: str = "") -> dict[str, Any]:
    fights = [(fight, ships_in(view, fight)) for fight in view.find(SpaceFightView, "running")]
    return {"scenes": view.find(SceneView, f"open:{character}" if character else "open"), "fights": fights}


def newest_scene(visit: Visit) -> str:
    return visit.url("extranet-scene", visit.view.find(SceneView, "open")[-1].id)


@gm_only
def missions(visit: Visit) -> HttpResponse:
    past = paged(visit, visit.view, SceneView, "closed")
    return visit.render("extranet/staff/missions.html", fleet=fleet(visit.view), **under_way(visit.view), **past)


@on_phone()
def own_missions(phone: Phone) -> HttpResponse:
    own = fleet(phone.view, f"of:{phone.id}")
    return phone.render("missions", fleet=own, **under_way(phone.view, phone.id), **phone.page_of(SceneView))


def _thread(visit: Visit, view: Viewpoint, id: str) -> tuple[SceneView, list[DangerView], dict[str, Any]]:
    scene, dangers = or_404(view.get(SceneView, id)), view.find(DangerView, f"pending:{id}")
    context: dict[str, Any] = {
        "scene": scene,
        "passages": view.all_shown(Passage, f"scene:{id}"),
        "fights": [(fight, []) for fight in view.find(SpaceFightView, f"scene:{id}")],
    }
    return scene, dangers, context | waiting(visit, about=[danger.id for danger in dangers])


@gm_only
def narrate(visit: Visit, id: str) -> HttpResponse:
    scene, dangers, thread = _thread(visit, visit.view, id)
    cast = [visit.view.get(AccountView, id) for id in scene.participants]
    judged = [(danger, _verdicts(visit, danger)) for danger in dangers]
    return visit.render("extranet/staff/scene.html", dangers=judged, cast=cast, **thread)


def _verdicts(visit: Visit, danger: DangerView) -> dict[str, list[Button]]:
    offer = visit.offer(ResolveDanger, danger=danger.id)
    return {
        "call": [tap(visit, offer, Message("extranet.part.call-d10"), odds=True)],
        "edges": [tap(visit, offer.also(edge=e.value), e.title, odds=True) for e in offer.field("edge").offered],
        "levels": [tap(visit, offer.also(level=each.value), each.title) for each in offer.field("level").offered],
    }


@on_phone()
def take_part(phone: Phone, id: str) -> HttpResponse:
    _, dangers, thread = _thread(phone.visit, phone.view, id)
    faced = [danger for danger in dangers if phone.id in danger.exposed] or dangers
    assets = assets_of(phone, scene=id, **{"danger": faced[0].id} if faced else {})
    return phone.render("scene", assets=assets, faced=faced[:1], dangers=dangers, **thread)


def assets_of(phone: Phone, **where: str) -> list[Button]:
    """One tap declares one asset. Beside it, how many are left of what gets spent."""
    offer, buttons = phone.offer(Declare, **where), []
    for table in ASSETS:
        for asset in offer.field(table).offered:
            button = tap(phone.visit, offer.also(**{table: [asset.value]}), asset.title)
            buttons.append(replace(button, id=f"declare-{table}-{asset.value}", price=words(asset.note)))
    return buttons
