"""The operation: reconnaissance, the site and its countdowns, the city's dangers, and the aftermath."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpResponse

from paravent.engine.play.actions import Action
from paravent.systems.cyber.alert.doubt import Bluff, Signal
from paravent.systems.cyber.preparation.recon import GatherInformation, PickAdvantage, Recon
from paravent.systems.cyber.site import OPERATION_ID
from paravent.systems.cyber.views import CreatureView, LockerView, OperationView, PlayedView, SiteView
from paravent.web.auth.visit import Visit, seated
from paravent.web.games.cyber.countdowns import countdowns, waits
from paravent.web.rendering.responses import say
from paravent.web.table.buttons import Button, menu, one_for_each, tap, tap_if_allowed
from paravent.web.table.waiting import waiting

_HAZARDS = (
    "save",
    "damage",
    "afflict",
    "poison",
    "drown",
    "fall",
    "electricity",
    "fire",
    "seine",
    "collapse",
    "explosion",
    "emp",
)
_AFTERMATH = ("capture", "measure", "rest", "clinic")
_ALARMS = ("signal", "erase_traces", "alarm", "lockdown", "end_alert")
_AWAY = ("captive", "sedated", "measured", "in_clinic", "resting")


@seated
def page(visit: Visit) -> HttpResponse:
    plan, here, is_gm = visit.view.get(OperationView, OPERATION_ID), visit.url("cyber-operation"), visit.seat.is_gm
    pick = visit.offer(PickAdvantage)
    advantages = pick.field("advantage").offered
    room = ["recon"] if is_gm and not visit.offer(Recon).refusal else []
    exit = [] if plan and plan.exit_prepared else ["prepare_exit"]
    return visit.render(
        "cyber/operation.html",
        plan=plan,
        picks=[(each.value, tap(visit, pick.also(advantage=each.value), each.title)) for each in advantages],
        recon=[*_for_each_runner(visit, GatherInformation), *menu(visit, [*room, *exit, "end_operation"], next=here)],
        sites=[_site(visit, each, here) for each in sorted(visit.view.find(SiteView), key=lambda each: not each.here)],
        absentees=list(_absentees(visit, here)),
        lockers=[(each, menu(visit, ["find_locker"], each.owner)) for each in visit.view.find(LockerView)],
        people=sorted(visit.characters, key=lambda each: bool(each.npc)),
        hazards=menu(visit, _HAZARDS),
        lights=menu(visit, ["blackout"], next=here),
        aftermath=menu(visit, _AFTERMATH),
        waits=is_gm and waits(visit, here),
        **waiting(visit),
    )


def _for_each_runner(visit: Visit, kind: type[Action]) -> list[Button]:
    own = (each for each in visit.characters if visit.view.seat.plays(each.id) and not each.npc)
    return one_for_each(visit, visit.offer(kind), "actor", {each.id: each.name for each in own}, odds=True)


def _site(visit: Visit, site: SiteView, back: str) -> dict[str, Any]:
    moves = _for_each_runner(visit, Bluff) if site.radio else []
    if site.state == "doubt":
        moves += tap_if_allowed(visit, visit.offer(Signal, site=site.id, masked=True), say("cyber.screen.blank-screen"))
    moves += menu(visit, ("enter_site", *_ALARMS, "leave_site"), site=site.id, next=back)
    return {"site": site, "state": site.state or site.noticed, "moves": moves, "countdowns": countdowns(visit, site)}


def _absentees(visit: Visit, back: str) -> Iterator[dict[str, Any]]:
    """Who is in a cell, in a clinic or resting."""
    for each in visit.by_name(CreatureView):
        if states := [state for state in _AWAY if state in each.showing]:
            moves = menu(visit, ("measure", "release"), each.id, next=back) if "captive" in states else []
            yield {"who": each, "played": visit.view.get(PlayedView, each.id), "states": states, "moves": moves}
