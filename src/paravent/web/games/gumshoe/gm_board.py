"""The game master's board: Heat, everyone at a glance, hazards and the passing of time."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse

from paravent.engine.builtin.waiting import Wait
from paravent.engine.play.actions import Action
from paravent.engine.play.fights import FightView
from paravent.engine.play.timers import duration
from paravent.story.evenings.evening import evenings_in
from paravent.systems.gumshoe.abilities.checks import DemandTest
from paravent.systems.gumshoe.heat.gain_and_lose import HotCity
from paravent.systems.gumshoe.house import House
from paravent.systems.gumshoe.scenes_and_experience import EndOperation, EndScene, EndSession
from paravent.systems.gumshoe.views import AgentView, HeatMarkView, session_is_paid, session_is_under_way
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.games.gumshoe.agent import pools, states, team, team_pools
from paravent.web.games.gumshoe.assets import asset_groups
from paravent.web.rendering.responses import say
from paravent.web.table.buttons import Button, link, menu, tap
from paravent.web.table.waiting import waiting

_HISTORY = 30
_HEAT = ("deed", "set_heat", "cross_border", "go_on_the_run", "pursuit_event", "stop_running")
_HAZARDS = ("explosion", "fall", "crash", "fire", "acid", "electricity", "drowning", "temperature", "toxin")
_FOR_SEVERAL = ("demand_test", "shock", "refresh", "rest", "progress")


@gm_only
def board(visit: Visit) -> HttpResponse:
    here, cell, clock = visit.url("gumshoe-board"), team(visit), visit.view.now
    marks = visit.view.latest(HeatMarkView, "", _HISTORY)
    spans = {
        say("gumshoe.screen.board.ten-minutes"): {"minutes": 10},
        say("page.time.one-hour"): {"hours": 1},
        say("page.time.one-day"): {"days": 1},
        say("page.time.three-days"): {"days": 3},
        say("gumshoe.screen.board.one-week"): {"days": 7},
    }
    calming = say("gumshoe.screen.board.city-calms") if cell.hot_city else ""
    return visit.render(
        "gumshoe/board.html",
        team=cell,
        history=[(mark, clock > mark.at and duration(clock - mark.at)) for mark in marks],
        heat_moves=[
            *menu(visit, _HEAT, next=here),
            link(visit, visit.offer(DemandTest, ability="cover"), say("gumshoe.screen.assets.check-papers"), next=here),
            tap(visit, visit.offer(HotCity, hot=not cell.hot_city), calming),
        ],
        people=_people(visit),
        team_pools=team_pools(visit),
        hazards=_forms(visit, _HAZARDS),
        for_several=_forms(visit, _FOR_SEVERAL),
        fighting=bool(visit.view.find(FightView, "running")),
        clock=clock and duration(clock),
        waits=[
            *(tap(visit, visit.offer(Wait, **span), text) for text, span in spans.items()),
            link(visit, visit.offer(Wait), say("page.time.other-length"), next=here),
        ],
        pacing=_endings(visit),
        **waiting(visit),
    )


def _forms(visit: Visit, names: tuple[str, ...]) -> list[Button]:
    """No rule is tried, since whom they are for is yet to be ticked."""
    return [Button(visit.view.command(do).title(), visit.url("do", do)) for do in names]


def _people(visit: Visit) -> list[dict[str, Any]]:
    return [
        {
            "character": each,
            "pools": [*pools(visit, each, general=True), *pools(visit, each, general=False)],
            "assets": asset_groups(visit, each),
            "states": states(visit, each.id),
            "care": menu(visit, ["hospitalise"], each.id),
        }
        for each in sorted(visit.by_name(AgentView), key=lambda each: (each.condition == "dead", each.npc))
    ]


def _endings(visit: Visit) -> list[Button]:
    points, paid = visit.view.house(House).session_experience, session_is_paid(visit.view)
    this_session = say("gumshoe.screen.board.counts-session", points=points) if session_is_under_way(visit.view) else ""
    effects: dict[type[Action], str] = {
        EndScene: say("gumshoe.screen.board.end-scene"),
        EndSession: say("gumshoe.screen.board.already-paid" if paid else "gumshoe.screen.board.earns", points=points),
        EndOperation: this_session + say("gumshoe.screen.board.end-operation"),
    }
    offers = {kind: visit.offer(kind) for kind in effects}
    offers[EndSession] = offers[EndSession].also(evening=evenings_in(visit.view)[-1].number)
    return [replace(tap(visit, offers[kind]), price=effect) for kind, effect in effects.items()]
