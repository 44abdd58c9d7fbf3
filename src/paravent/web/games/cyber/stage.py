"""The middle of the table: the map, the turn order, and the creature whom the seat is playing."""

import re
from dataclasses import replace
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from paravent.engine.model.base import Data, label
from paravent.maps.squares import Square
from paravent.systems.cyber.battle_map.terrain import LAYERS, Draw, known_map
from paravent.systems.cyber.combat.action_costs import actions_left
from paravent.systems.cyber.combat.movement import Move
from paravent.systems.cyber.site import Site
from paravent.systems.cyber.turns.fight import Budget
from paravent.web.auth.visit import Visit
from paravent.web.games.cyber.battle_map.areas import areas
from paravent.web.games.cyber.battle_map.drawing import drawing
from paravent.web.games.cyber.countdowns import idle_waits, next_round, ticking
from paravent.web.games.cyber.first_aid import first_aid
from paravent.web.games.cyber.targeted_actions import against, no_way_out, toward
from paravent.web.games.cyber.untargeted_actions import at_hand, seldom
from paravent.web.rendering.chips import Chip, choose
from paravent.web.table.old import Button, allowed, cause, link, menu, scene


def stage(visit: Visit) -> dict[str, Any]:
    fight, cast, actor, choices, context = scene(visit, playable=lambda each: each["condition"] != "dead")
    square = _square(visit, choices.get("square", ""))
    tools = [Chip("play", _("Play")), *(Chip(each, label(Draw, "layer", each)) for each in (*LAYERS, "floor"))]
    site = next(iter(visit.view.old_find(Site, "here")), None)
    unplaced = [each for each in cast if visit.seat.is_gm and not each["at"] and each["condition"] == "ok"]
    turn = _turn(visit, actor, fight, cast, choices, square) if actor else {}
    countdowns = ticking(visit, site, cast)
    return context | {
        "site": site,
        "countdowns": countdowns,
        "next_round": visit.seat.is_gm and (fight or countdowns) and next_round(visit, fight["id"] if fight else ""),
        "waits": idle_waits(visit, visit.url("table")) if visit.seat.is_gm and not fight else [],
        "usual_dice": "1d20",
        "unplaced": unplaced,
        "placings": [
            offer
            for each in unplaced
            if square
            for offer in allowed(visit, "place", each["name"], square.name, target=each["id"], at=square.name)
        ],
        "cast": [each | {"count": fight["counts"].get(each["id"]) if fight else None} for each in cast],
        "moves": _running(visit, fight),
        "map": drawing(visit, actor, square, fight["turn"] if fight else "", turn.get("areas", ())),
        "tool": choose(visit.request.GET, "tool", _("A tap or a drag on the map"), tools, "play"),
        "map_moves": _map_moves(visit),
        "entrances": [] if site else _entrances(visit),
        "turn": turn,
    }


def _map_moves(visit: Visit) -> list[Button]:
    hiding = [] if known_map(visit.view.game).hidden else ["hide_map"]
    return menu(visit, ("set_map", "place", "blackout", *hiding, "remove_map"))


def _entrances(visit: Visit) -> list[Button]:
    """Until the team is on a site, no shot raises an alarm. The latest written up are the likeliest."""
    latest = visit.view.old_find(Site)[-3:]
    return [
        offer for each in reversed(latest) for offer in allowed(visit, "enter_site", "", each["name"], site=each["id"])
    ]


def _square(visit: Visit, typed: str) -> Square | None:
    square = Square.named(typed) if re.fullmatch("[A-Z][1-9][0-9]?", typed) else None
    ground = known_map(visit.view.game)
    return square if square and square.x < ground.width and square.y < ground.height else None


def _turn(
    visit: Visit, actor: Data, fight: Data | None, cast: list[Data], choices: QueryDict, square: Square | None
) -> dict[str, Any]:
    others = {each["id"]: each for each in cast if each["id"] != actor["id"] and each["condition"] != "dead"}
    ordered = sorted(others.values(), key=lambda each: each["npc"] == actor["npc"])
    target = choose(choices, "target", _("Target"), [Chip(each["id"], each["name"]) for each in ordered])
    free = not any(square and each["at"] == square.name for each in others.values() if each["condition"] == "ok")
    budget = Budget(**fight["budget"]) if fight and fight["turn"] == actor["id"] else None
    # After a move, the square chosen is the mover's own: no place for a grenade.
    square = square if square and square.name != actor["at"] else None
    moves = toward(visit, actor, square, free=free) if square else []
    runs = any(offer.id.startswith("run-") for offer in moves)
    end = allowed(visit, "end_turn", actor=actor["id"])
    return {
        "actor": actor,
        "budget": budget,
        "left": budget and actions_left(budget, limited=budget.single or actor["condition"] != "ok"),
        "target": target,
        "aid": first_aid(visit, actor, ordered, target.chosen, may_act=bool(end or not fight)),
        "against": target.chosen and against(visit, actor, others[target.chosen], choices),
        "square": square,
        "toward": moves,
        "areas": list(areas(visit, actor, square)) if square and actor["at"] else [],
        "no_way_out": square and fight and no_way_out(visit, actor, square),
        "barred": square
        and actor["at"]
        and not (target.chosen or runs)
        and cause(visit, Move(actor=actor["id"], to=square.name)),
        "end": end,
        "at_hand": at_hand(visit, actor, fighting=bool(fight)),
        "seldom": seldom(visit, actor, up=bool(fight and end)),
    }


def _running(visit: Visit, fight: Data | None) -> list[Button]:
    mapless = visit.seat.is_gm and not known_map(visit.view.game).width
    new_map = [replace(link(visit, "set_map"), label=_("Add a map"))] * mapless
    if not fight:
        return [*menu(visit, ("start_fight", "add_opponents")), *new_map]
    moves = ("join_fight", "leave_fight", "wait", "end_fight")
    return [*menu(visit, moves, fight=fight["id"]), *menu(visit, ("add_opponents", "start_fight")), *new_map]
