"""The middle of the table: the chases, the fight, and the character whom the seat is playing."""

from dataclasses import replace
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from paravent.engine.fights import Fight
from paravent.engine.models import Data
from paravent.systems.gumshoe.cell import team
from paravent.web.choices import Chip, choose
from paravent.web.fights import chosen_fight, fight_title, fighters
from paravent.web.gumshoe.agent import agent_card
from paravent.web.gumshoe.attack import attack_panel
from paravent.web.gumshoe.candidates import candidates
from paravent.web.gumshoe.chases import chases
from paravent.web.gumshoe.offers import if_allowed
from paravent.web.offers import Offer, cause, menu, tap
from paravent.web.visit import Visit


def stage(visit: Visit) -> dict[str, Any]:
    query = visit.request.GET
    fights = visit.view.find(Fight, "running")
    fight = chosen_fight(visit, fights, query.get("fight", ""))
    fighting = {id for each in fights for id in each["order"]}
    idle = sorted((each for each in visit.characters if each["id"] not in fighting), key=lambda each: each["npc"])
    cast = fighters(visit, fight) if fight else idle
    own = {each["id"]: each for each in cast if visit.view.seat.plays(each["id"])}
    own = {id: each for id, each in own.items() if each["condition"] != "dead"}
    moment = f"{fight['id']}.{fight['round']}.{fight['turn']}" if fight else ""
    usual = fight["turn"] if fight and fight["turn"] in own else next(iter(own), "")
    chips = [Chip(id, each["name"]) for id, each in own.items()]
    playing = choose(query if query.get("moment", "") == moment else QueryDict(), "actor", _("Play"), chips, usual)
    actor = own.get(playing.chosen)
    # Another character starts from a clean slate.
    choices = query if query.get("chosen_for") == playing.chosen else QueryDict()
    return {
        "team": team(visit.view.game),
        "chases": chases(visit),
        "tabs": [(each["id"], fight_title(visit, each)) for each in fights] if len(fights) > 1 or idle else [],
        "asked": query.get("fight", ""),
        "fight": fight,
        "title": fight and fight_title(visit, fight),
        "moment": moment,
        "cast": cast,
        "moves": _running(visit, fight),
        "playing": playing,
        "turn_moves": _turn_moves(visit, actor) if actor and fight else [],
        "attack": actor and attack_panel(visit, actor, cast, choices),
        "card": actor and agent_card(visit, actor, choices, visit.url("table")),
    }


def _running(visit: Visit, fight: Data | None) -> list[Offer]:
    if not fight:
        return menu(visit, ("start_fight", "start_chase"))
    free = len(candidates(visit, "join_fight", "actor"))
    moves = [*["join_fight"] * bool(free), "leave_fight", "wait", "start_chase", "end_fight"]
    return [*menu(visit, moves, fight=fight["id"]), *menu(visit, ["start_fight"] * (free > 1))]


def _turn_moves(visit: Visit, actor: Data) -> list[Offer]:
    id = actor["id"]
    if not cause(visit, visit.system.commands["end_turn"].read({"actor": id})):
        return [replace(tap(visit, "end_turn", actor=id), price=_("to go first next round"))]
    ways = [if_allowed(visit, "seize", actor=id, pay_with=key) for key in ("athletics", "weapons", "hand_to_hand")]
    if "homicidal" in actor["ailments"]:
        ways.append(if_allowed(visit, "seize", actor=id, pay_with="weapons", obsession=True))
    return list(filter(None, ways))
