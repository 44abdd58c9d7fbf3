"""Which fight a seat is looking at, and whom it is playing there."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from django.http import QueryDict

from paravent.engine.builtin.next_round import NextRound
from paravent.engine.model.views import CharacterView
from paravent.engine.offers.death_risks import may_die_this_round
from paravent.engine.play.fights import FightView
from paravent.web.auth.visit import Visit
from paravent.web.rendering.chips import Chip, choose
from paravent.web.rendering.responses import say, words
from paravent.web.table.buttons import Button, tap

C = TypeVar("C", bound=CharacterView)


@dataclass(frozen=True)
class Scene(Generic[C]):
    fight: FightView | None
    cast: list[C]
    idle: list[C]  # those who are in no fight
    actor: C | None
    choices: QueryDict  # those made for this actor
    context: dict[str, Any]  # what any stage's template shows of it


def _anyone(character: CharacterView) -> bool:
    return True


def scene(
    visit: Visit, kind: type[C], playable: Callable[[C], bool] = _anyone, likely: Callable[[C], bool] = _anyone
) -> Scene[C]:
    """Out of turn and with no choice made, the seat plays the first of its characters who is `likely`."""
    query, view = visit.request.GET, visit.view
    fights = view.find(FightView, "running")
    fight = _chosen_fight(visit, fights, query.get("fight", ""))
    fighting = {id for each in fights for id in each.order}
    idle = sorted((each for each in visit.by_name(kind) if each.id not in fighting), key=lambda each: bool(each.npc))
    cast = [each for id in fight.order if (each := view.get(kind, id))] if fight else idle
    own = {each.id: each for each in cast if view.seat.plays(each.id) and playable(each)}
    moment = f"{fight.id}.{fight.round}.{fight.turn}" if fight else ""
    first = min(own, key=lambda id: not likely(own[id]), default="")
    usual = fight.turn if fight and fight.turn in own else first
    chips = [Chip(id, each.name) for id, each in own.items()]
    current = query if query.get("moment", "") == moment else QueryDict()
    playing = choose(current, "actor", say("page.table.play"), chips, usual)
    # Another character starts from a clean slate.
    choices = query if query.get("chosen_for") == playing.chosen else QueryDict()
    context = {
        "tabs": [(each.id, words(each.title)) for each in fights] if len(fights) > 1 or idle else [],
        "asked": query.get("fight", ""),
        "fight": fight,
        "title": fight and words(fight.title),
        "moment": moment,
        "round_peril": fight and " ".join(map(words, may_die_this_round(view, fight))),
        "next_round": _next_round(visit, fight) if fight and view.seat.is_gm else None,
        "cast": cast,
        "idle": idle,
        "playing": playing,
    }
    return Scene(fight, cast, idle, own.get(playing.chosen), choices, context)


def _next_round(visit: Visit, fight: FightView) -> Button:
    return replace(tap(visit, visit.offer(NextRound, fight=fight.id, ending=fight.round)), id="next-round")


def _chosen_fight(visit: Visit, fights: list[FightView], asked: str) -> FightView | None:
    """The one asked for, or else the seat's own. Asking for "none" shows those who are not fighting."""
    if asked == "none":
        return None
    named = [fight for fight in fights if fight.id == asked]
    own = [fight for fight in fights if any(map(visit.view.seat.plays, fight.order))]
    return next(iter(named or own or ([] if visit.seat.characters else fights)), None)
