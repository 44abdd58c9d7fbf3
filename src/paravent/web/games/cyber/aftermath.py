"""Who is in a cell, in a clinic or resting, and what can be done about it."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import ngettext

from paravent.engine.play.timers import timers_of
from paravent.systems.cyber.recovery.rest_and_clinic import Stay
from paravent.web.auth.visit import Visit
from paravent.web.table.old import menu

_AWAY = ("captive", "sedated", "measured", "in_clinic", "resting")


def absentees(visit: Visit, back: str) -> Iterator[dict[str, Any]]:
    for each in visit.characters:
        states = [state for state in _AWAY if state in each["showing"]]
        if states:
            captive = "captive" in states
            yield {
                "who": each,
                "states": states,
                "days": _days_left(visit, each["id"]),
                "captive": captive,
                "moves": menu(visit, ["measure", "release"] * captive, each["id"], next=back),
            }


def _days_left(visit: Visit, id: str) -> str:
    timers = timers_of(visit.view.game, id) if visit.view.seat.plays(id) else []
    days = sum(timer.action.days for timer in timers if isinstance(timer.action, Stay))
    return ngettext("%(count)s day left", "%(count)s days left", days) % {"count": days} if days else ""
