"""Which fight a seat is looking at, and whom it is playing there."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.play.fights import Fight
from paravent.web.auth.visit import Visit
from paravent.web.rendering.chips import Chip, choose
from paravent.web.table.fights import chosen_fight, fight_title, fighters
from paravent.web.table.time_warnings import peril_of_round


class Scene(NamedTuple):
    fight: Data | None
    cast: list[Data]
    actor: Data | None
    choices: QueryDict  # those made for this actor
    context: dict[str, Any]  # what any stage's template shows of it


def _anyone(character: Data) -> bool:
    return True


def scene(visit: Visit, playable: Callable[[Data], bool] = _anyone, likely: Callable[[Data], bool] = _anyone) -> Scene:
    """Out of turn and with no choice made, the seat plays the first of its characters who is `likely`."""
    query = visit.request.GET
    fights = visit.view.find(Fight, "running")
    fight = chosen_fight(visit, fights, query.get("fight", ""))
    fighting = {id for each in fights for id in each["order"]}
    idle = sorted((each for each in visit.characters if each["id"] not in fighting), key=lambda each: each["npc"])
    cast = fighters(visit, fight) if fight else idle
    own = {each["id"]: each for each in cast if visit.view.seat.plays(each["id"]) and playable(each)}
    moment = f"{fight['id']}.{fight['round']}.{fight['turn']}" if fight else ""
    first = min(own, key=lambda id: not likely(own[id]), default="")
    usual = fight["turn"] if fight and fight["turn"] in own else first
    chips = [Chip(id, each["name"]) for id, each in own.items()]
    playing = choose(query if query.get("moment", "") == moment else QueryDict(), "actor", _("Play"), chips, usual)
    # Another character starts from a clean slate.
    choices = query if query.get("chosen_for") == playing.chosen else QueryDict()
    context = {
        "tabs": [(each["id"], fight_title(visit, each)) for each in fights] if len(fights) > 1 or idle else [],
        "asked": query.get("fight", ""),
        "fight": fight,
        "title": fight and fight_title(visit, fight),
        "moment": moment,
        "round_peril": fight and peril_of_round(visit, fight),
        "cast": cast,
        "idle": idle,
        "playing": playing,
    }
    return Scene(fight, cast, own.get(playing.chosen), choices, context)
