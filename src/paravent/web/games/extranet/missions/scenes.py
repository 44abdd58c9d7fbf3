"""Missions: the scenes and space fights under way, and a scene's thread, for the narrator and on a phone."""

from collections.abc import Container
from dataclasses import replace
from typing import Any, get_args

from django.http import Http404, HttpResponse

from paravent.engine.model.base import Data
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.d10 import Level
from paravent.systems.extranet.scenes.dangers import Danger, ResolveDanger
from paravent.systems.extranet.scenes.narration import Passage, Scene
from paravent.systems.extranet.space.ships import Ship, SpaceFight
from paravent.text.matching import alphabetical
from paravent.text.message import Message
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.games.extranet.missions.ship_cards import card_of
from paravent.web.games.extranet.phone_access import Phone, on_phone, paged
from paravent.web.table.button_odds import chances
from paravent.web.table.old import Button, tap
from paravent.web.table.waiting import waiting


def under_way(view: Viewpoint, character: str = "") -> dict[str, Any]:
    fights = [
        fight | {"ships": [view.old_get(id) for id in fight["order"]]} for fight in view.old_find(SpaceFight, "running")
    ]
    return {"scenes": view.old_find(Scene, f"open:{character}" if character else "open"), "fights": fights}


def _fleet(view: Viewpoint, key: str) -> list[Data]:
    return [
        card_of(view, ship) for ship in sorted(view.old_find(Ship, key), key=lambda ship: alphabetical(ship["name"]))
    ]


@gm_only
def missions(visit: Visit) -> HttpResponse:
    past = paged(visit, visit.view, Scene, "closed")
    return visit.render("extranet/staff/missions.html", fleet=_fleet(visit.view, ""), **under_way(visit.view), **past)


@on_phone()
def own_missions(phone: Phone) -> HttpResponse:
    fleet = _fleet(phone.view, f"of:{phone.id}")
    return phone.render("missions", fleet=fleet, **under_way(phone.view, phone.id), **phone.page_of(Scene))


def _thread(view: Viewpoint, id: str) -> dict[str, Any]:
    scene = view.old_get(id, Scene)
    if scene is None:
        raise Http404
    return {
        "scene": scene,
        "passages": view.old_find(Passage, f"scene:{id}"),
        "dangers": view.old_find(Danger, f"pending:{id}"),
        "fights": view.old_find(SpaceFight, f"scene:{id}"),
    }


def _owed(visit: Visit, dangers: list[Data]) -> dict[str, Any]:
    return waiting(visit, about=[danger["id"] for danger in dangers])


@gm_only
def narrate(visit: Visit, id: str) -> HttpResponse:
    thread = _thread(visit.view, id)
    dangers = [danger | _verdicts(visit, danger["id"]) for danger in thread["dangers"]]
    cast = [visit.view.old_get(id) for id in thread["scene"]["participants"]]
    thread |= {"dangers": dangers, "cast": cast, **_owed(visit, dangers)}
    return visit.render("extranet/staff/scene.html", **thread)


def _verdicts(visit: Visit, danger: str) -> dict[str, list[Button]]:
    def call(edge: str, label: str) -> Button:
        offer = tap(visit, "resolve_danger", Message(label), danger=danger, edge=edge)
        return replace(offer, chances=chances(visit, ResolveDanger.read({"danger": danger, "edge": edge})))

    edges = [call(edge, f"extranet.edge.{edge}") for edge in ("advantage", "even", "disadvantage")]
    levels = [
        tap(visit, "resolve_danger", Message(f"extranet.level.{level}"), danger=danger, level=level)
        for level in get_args(Level)
    ]
    return {"call": [call("", "extranet.part.call-d10")], "edges": edges, "levels": levels}


@on_phone()
def take_part(phone: Phone, id: str) -> HttpResponse:
    thread = _thread(phone.view, id)
    faced = [danger for danger in thread["dangers"] if phone.id in danger["exposed"]] or thread["dangers"]
    against = {"danger": faced[0]["id"]} if faced else {}
    assets = assets_of(phone, scene=id, **against)
    return phone.render("scene", assets=assets, faced=faced[:1], **thread, **_owed(phone.visit, thread["dangers"]))


def assets_of(phone: Phone, without: Container[tuple[str, str]] = (), /, **where: str) -> list[Button]:
    """One tap declares one asset. Beside it, how many are left of what gets spent."""
    house, me, offers = phone.house, phone.me, []
    held: list[tuple[str, str, int | None]] = [
        ("skills", key, phone.sheet.uses_left(phone.view.game, key)) for key in me["skills"]
    ]
    held += [("gear", key, count if house.gear[key].limited else None) for key, count in me["gear"].items()]
    held += [("programs", key, count) for key, count in me["programs"].items()]
    for table, key, left in (asset for asset in held if asset[2] != 0 and asset[:2] not in without):
        offer = tap(phone.visit, "declare", house.title(table, key), actor=phone.id, **where, **{table: key})
        offers.append(replace(offer, price="" if left is None else f"× {left}"))
    return offers
