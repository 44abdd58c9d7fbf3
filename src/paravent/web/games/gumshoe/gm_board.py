"""The game master's board: Heat, everyone at a glance, hazards and the passing of time."""

from dataclasses import replace

from django.http import HttpResponse
from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.play.fights import Fight
from paravent.engine.play.timers import duration, now
from paravent.systems.gumshoe.core.team_heat import HeatMark, team
from paravent.systems.gumshoe.scenes_and_experience import session_is_paid, session_is_under_way
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.games.gumshoe.agent import pools, states, team_pools
from paravent.web.games.gumshoe.candidates import candidates
from paravent.web.table.old import Button, menu, tap
from paravent.web.table.waiting import waiting

_HISTORY = 30
_HAZARDS = ("fall", "crash", "fire", "acid", "electricity", "drowning", "temperature", "toxin")
_FOR_SEVERAL = ("demand_test", "shock", "refresh", "rest", "progress")


@gm_only
def board(visit: Visit) -> HttpResponse:
    game, here = visit.view.game, visit.url("gumshoe-board")
    cell, clock = team(game), now(game)
    pursuit = ("go_on_the_run",) if cell.hot_lead is None else ("pursuit_event", "stop_running")
    marks = visit.view.old_latest(HeatMark, "", _HISTORY)
    spans = {
        _("10 minutes"): {"minutes": 10},
        _("1 hour"): {"hours": 1},
        _("1 day"): {"days": 1},
        _("3 days"): {"days": 3},
        _("1 week"): {"days": 7},
    }
    return visit.render(
        "gumshoe/board.html",
        team=cell,
        history=[mark | {"ago": clock > mark["at"] and duration(clock - mark["at"])} for mark in marks],
        heat_moves=[
            *menu(visit, ("deed", "set_heat", "cross_border", *pursuit), next=here),
            tap(visit, "hot_city", _("The city calms down") if cell.hot_city else "", hot=not cell.hot_city),
        ],
        people=_people(visit),
        team_pools=team_pools(visit),
        hazards=menu(visit, ("explosion", *_HAZARDS)),
        for_several=menu(visit, _FOR_SEVERAL),
        fighting=bool(visit.view.old_find(Fight, "running")),
        clock=clock and duration(clock),
        waits=[
            *(tap(visit, "wait", text, **span) for text, span in spans.items()),
            Button(_("Another length…"), visit.url("do", "wait", next=here)),
        ],
        pacing=[replace(tap(visit, do), price=effect) for do, effect in _endings(visit).items()],
        **waiting(visit),
    )


def _people(visit: Visit) -> list[Data]:
    admissible = candidates(visit, "hospitalise", "target")
    return [
        {
            "character": each,
            "pools": [*pools(visit, each, general=True), *pools(visit, each, general=False)],
            "states": states(visit, each["id"]),
            "care": menu(visit, ["hospitalise"] * (each["id"] in admissible), each["id"]),
        }
        for each in sorted(visit.characters, key=lambda each: (each["condition"] == "dead", each["npc"]))
    ]


def _endings(visit: Visit) -> dict[str, str]:
    game = visit.view.game
    each = {"points": game.house.session_experience}
    this_session = _("counts this session (+%(points)s), ") % each if session_is_under_way(game) else ""
    return {
        "end_scene": _("lifts passing states"),
        "end_session": _("already paid") if session_is_paid(game) else _("earns experience (+%(points)s)") % each,
        "end_operation": this_session + _("hands out experience, refills all pools but Health"),
    }
