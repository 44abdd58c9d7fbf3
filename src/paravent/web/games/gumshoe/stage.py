"""The middle of the table: the chases, the fight, and the character whom the seat is playing."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.systems.gumshoe.core.team_heat import team
from paravent.web.auth.visit import Visit
from paravent.web.games.gumshoe.agent import agent_card
from paravent.web.games.gumshoe.attack import attack_panel
from paravent.web.games.gumshoe.candidates import candidates
from paravent.web.games.gumshoe.chases import chases, ended_chases
from paravent.web.games.gumshoe.offers import if_allowed
from paravent.web.games.gumshoe.rescues import rescues, rescues_ruled_out
from paravent.web.table.old import Button, cause, menu, scene, tap


def stage(visit: Visit) -> dict[str, Any]:
    fight, cast, actor, choices, context = scene(visit, lambda character: character["condition"] != "dead")
    # Once their fight is over, dead opponents are only in the list of sheets.
    idle = [each for each in context["idle"] if not each["npc"] or each["condition"] != "dead"]
    own = [chip.value for chip in context["playing"].chips]
    return context | {
        "cast": cast if fight else idle,
        "tabs": context["tabs"] if idle or not fight or len(context["tabs"]) > 1 else [],
        "playable": own if len(own) > 1 else [],
        "rescues": actor and rescues(visit, actor, cast),
        "rescues_ruled_out": actor and list(rescues_ruled_out(visit, actor, cast)),
        "team": team(visit.view.game),
        "chases": chases(visit),
        "ended_chases": ended_chases(visit),
        "moves": _running(visit, fight),
        "turn_moves": _turn_moves(visit, actor) if actor and fight else [],
        "attack": actor and attack_panel(visit, actor, cast, choices),
        "card": actor and agent_card(visit, actor, choices, visit.url("table")),
    }


def _running(visit: Visit, fight: Data | None) -> list[Button]:
    if not fight:
        return menu(visit, ("demand_test", "start_fight", "start_chase"))
    free = len(candidates(visit, "join_fight", "actor"))
    moves = [*["join_fight"] * bool(free), "leave_fight", "wait", "start_chase", "end_fight"]
    return [*menu(visit, moves, fight=fight["id"]), *menu(visit, ["start_fight"] * (free > 1))]


def _turn_moves(visit: Visit, actor: Data) -> list[Button]:
    id = actor["id"]
    if not cause(visit, visit.system.commands["end_turn"].read({"actor": id})):
        return [replace(tap(visit, "end_turn", actor=id), price=_("to go first next round"))]
    ways = [if_allowed(visit, "seize", actor=id, pay_with=key) for key in ("athletics", "weapons", "hand_to_hand")]
    if "homicidal" in actor["ailments"]:
        ways.append(if_allowed(visit, "seize", actor=id, pay_with="weapons", obsession=True))
    return list(filter(None, ways))
