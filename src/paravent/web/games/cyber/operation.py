"""The operation: reconnaissance, the site and its countdowns, the city's dangers, and the aftermath."""

from collections.abc import Iterator
from typing import Any, get_args

from django.http import HttpResponse
from django.utils.translation import gettext as _

from paravent.engine.model.base import Data, label
from paravent.systems.cyber.capture.prisoners import Locker
from paravent.systems.cyber.preparation.recon import PickAdvantage
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import Advantage, Site, operation
from paravent.text.message import Message, Value
from paravent.web.auth.visit import Visit, seated
from paravent.web.games.cyber.aftermath import absentees
from paravent.web.games.cyber.countdowns import countdowns, waits
from paravent.web.table.old import Button, allowed, menu, tap
from paravent.web.table.waiting import waiting

_HAZARDS = ("save", "fall", "electricity", "fire", "seine", "collapse", "explosion", "emp")
_AFTERMATH = ("capture", "measure", "rest", "clinic")


@seated
def page(visit: Visit) -> HttpResponse:
    plan, here = operation(visit.view.game), visit.url("cyber-operation")
    scouts = [each for each in visit.characters if visit.view.seat.plays(each["id"]) and not each["npc"]]
    sites = sorted(visit.view.old_find(Site), key=lambda each: not each.get("here"))
    room = visit.seat.is_gm and bool(allowed(visit, "recon"))
    return visit.render(
        "cyber/operation.html",
        plan=plan,
        advantages=[(_advantage(each), Message(f"cyber.recon-{each}.text")) for each in plan.advantages],
        picks=[
            (tap(visit, "pick_advantage", _advantage(each), advantage=each), Message(f"cyber.recon-{each}.text"))
            for each in get_args(Advantage)
            if plan.to_pick
        ],
        recon=[
            *(
                o
                for each in scouts
                for o in allowed(visit, "gather_information", "", each["name"], odds=True, actor=each["id"])
            ),
            *menu(visit, ["recon"] * room + ["prepare_exit"] * (not plan.exit_prepared) + ["end_operation"], next=here),
        ],
        sites=[_site(visit, each, scouts, here) for each in sites],
        absentees=list(absentees(visit, here)),
        lockers=list(_lockers(visit)),
        people=sorted(visit.characters, key=lambda each: each["npc"]),
        hazards=menu(visit, _HAZARDS),
        lights=menu(visit, ["blackout"], next=here),
        aftermath=menu(visit, _AFTERMATH),
        waits=waits(visit, here),
        **waiting(visit),
    )


def _advantage(name: str) -> Value:
    return label(PickAdvantage, "advantage", name)


def _site(visit: Visit, site: Data, scouts: list[Data], back: str) -> dict[str, Any]:
    moves: list[Button] = [
        offer
        for each in scouts
        if site["radio"]
        for offer in allowed(visit, "bluff", "", each["name"], odds=True, actor=each["id"])
    ]
    if not visit.seat.is_gm:
        return {"site": site, "state": site["noticed"], "moves": moves}
    if site["state"] == "doubt":
        moves += allowed(visit, "signal", _("Blank the guard's screen"), site=site["id"], masked=True)
    names = {
        "calm": ["signal", "alarm", "lockdown"],
        "doubt": ["alarm", "lockdown", "end_alert"],
        "alert": ["lockdown", "end_alert"],
    }
    names_now = ["erase_traces", "alarm", "lockdown"] if site["over"] else names.get(site["state"], ["end_alert"])
    way = menu(visit, ["leave_site" if site["here"] else "enter_site"], site=site["id"])
    alarms = menu(visit, names_now, site=site["id"], next=back)
    return {
        "site": site,
        "state": site["state"],
        "away": not site["here"],
        "moves": moves + (alarms + way if site["here"] else way + alarms),
        "countdowns": countdowns(visit, site["id"]),
    }


def _lockers(visit: Visit) -> Iterator[dict[str, Any]]:
    house = visit.view.game.house
    for locker in visit.view.old_find(Locker):
        things = [
            house.title(table, key)
            for table, name in (("weapons", "gear"), ("implants", "implants"))
            for key in locker[name]
        ]
        yield {
            "owner": visit.view.old_get(locker["owner"]),
            "things": [*things, *[Creature.label("helmet")] * locker["helmet"], *filter(None, [locker["belongings"]])],
            "moves": [tap(visit, "find_locker", targets=[locker["owner"]])] if visit.seat.is_gm else [],
        }
