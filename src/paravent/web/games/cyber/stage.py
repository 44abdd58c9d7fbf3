"""The middle of the table: the map, the turn order, and the creature whom the seat is playing."""

from typing import Any

from paravent.engine.maps.battle_map import GROUND_LAYERS as LAYERS
from paravent.engine.maps.names import MAP_ID
from paravent.engine.maps.painting import Draw
from paravent.engine.maps.placing import Place
from paravent.engine.maps.preparing import SetMap
from paravent.engine.model.base import label
from paravent.maps.squares import Square
from paravent.systems.cyber.combat.attack import Attack
from paravent.systems.cyber.preparation.entering_and_leaving import EnterSite
from paravent.systems.cyber.turns.initiative import EndTurn
from paravent.systems.cyber.views import CreatureView, InitiativeView, MapView, PlayedView, SiteView
from paravent.web.auth.visit import Visit
from paravent.web.games.cyber.battle_map.areas import areas
from paravent.web.games.cyber.battle_map.drawing import chosen_square, drawing
from paravent.web.games.cyber.countdowns import idle_waits, ticking, wait
from paravent.web.games.cyber.targeted_actions import against, first_aid, toward
from paravent.web.games.cyber.untargeted_actions import at_hand, seldom
from paravent.web.rendering.chips import Chip, choose
from paravent.web.rendering.responses import say
from paravent.web.table.buttons import Button, link, menu, noted, one_for_each, tap_if_allowed, usual_target
from paravent.web.table.scene import Scene, scene


def stage(visit: Visit) -> dict[str, Any]:
    view, here = visit.view, scene(visit, CreatureView, playable=lambda each: each.condition != "dead")
    actor = view.get(PlayedView, here.actor.id) if here.actor else None
    fight = view.get(InitiativeView, here.fight.id) if here.fight else None
    site, ground = next(iter(view.find(SiteView, "here")), None), view.get(MapView, MAP_ID)
    ground = ground if ground and ground.width else None
    square = chosen_square(ground, here.choices.get("square", "")) if ground else None
    turn = _turn(visit, here, actor, square) if actor else {}
    layers = [Chip(each, label(Draw, "layer", each)) for each in (*LAYERS, "floor")]
    tools = [Chip("play", say("page.table.play")), *layers]
    context = here.context | {
        "site": site,
        "order": [(each, fight.counts.get(each.id)) for each in here.cast] if fight else [],
        "map": ground and drawing(visit, ground, actor, turn.get("areas", ()), turn.get("path", ())),
        "square": square,
        "tool": choose(visit.request.GET, "tool", say("cyber.screen.map.tool"), tools, "play"),
        "turn": turn,
    }
    return context | _running(visit, here, site, ground, square) if visit.seat.is_gm else context


def _turn(visit: Visit, here: Scene[CreatureView], actor: PlayedView, square: Square | None) -> dict[str, Any]:
    others = {each.id: each for each in here.cast if each.id != actor.id and each.condition != "dead"}
    ordered = sorted(others.values(), key=lambda each: each.id in actor.spared)
    chips = [Chip(each.id, each.name) for each in ordered]
    # Whoever has tapped a square means to go there, or to aim at it.
    may_aim = actor.actions_left and not (square and square.name != actor.at)
    usual = usual_target(visit, visit.offer(Attack, actor=actor.id)) if may_aim else ""
    target = choose(here.choices, "target", say("field.target"), chips, usual if usual in others else "")
    end = tap_if_allowed(visit, visit.offer(EndTurn, actor=actor.id))
    turn = {
        "actor": actor,
        "up": actor.actions_left is not None,
        "target": target,
        "aid": first_aid(visit, actor, ordered, target.chosen, may_act=bool(end or not here.fight)),
        "against": target.chosen and against(visit, actor, others[target.chosen], here.choices),
        "end": end,
        "at_hand": at_hand(visit, actor, fighting=bool(here.fight)),
        "seldom": seldom(visit, actor, up=bool(end)),
    }
    # After a move, the square chosen is the mover's own: no place for a grenade.
    if not square or square.name == actor.at:
        return turn
    free = not any(each.at == square.name and each.condition == "ok" for each in ordered)
    aimed = {"square": square, "areas": list(areas(visit, actor, square)) if actor.at else []}
    return turn | aimed | toward(visit, actor, square, free=free)


def _running(
    visit: Visit, here: Scene[CreatureView], site: SiteView | None, ground: MapView | None, square: Square | None
) -> dict[str, Any]:
    """What only a game master has."""
    fight, countdowns = here.fight.id if here.fight else "", ticking(visit, site, here.cast)
    unplaced = [each for each in here.cast if not each.at and each.condition == "ok"]
    in_fight = menu(visit, ("join_fight", "leave_fight", "wait", "end_fight"), fight=fight) if fight else []
    starts = menu(visit, ("add_opponents", "start_fight") if fight else ("start_fight", "add_opponents"))
    new_map = [] if ground else [link(visit, visit.offer(SetMap), say("cyber.screen.map.add"))]
    one_round = countdowns and not fight and wait(visit, "next-round", say("page.fight.next-round"), rounds=1)
    return {
        "countdowns": countdowns,
        "next_round": here.context["next_round"] or one_round,
        "waits": [] if fight else idle_waits(visit, visit.url("table")),
        "unplaced": unplaced,
        "placings": [button for each in unplaced for button in _placing(visit, each, square)] if square else [],
        "moves": [*in_fight, *starts, *new_map],
        "map_moves": ground and menu(visit, ("set_map", "place", "blackout", "hide_map", "remove_map")),
        "entrances": [] if site else _entrances(visit),
    }


def _placing(visit: Visit, token: CreatureView, square: Square) -> list[Button]:
    return noted(tap_if_allowed(visit, visit.offer(Place, target=token.id, at=square.name), token.name), square.name)


def _entrances(visit: Visit) -> list[Button]:
    """Until the team is on a site, no shot raises an alarm. The latest written up are the likeliest."""
    latest = reversed(visit.view.find(SiteView)[-3:])
    return one_for_each(visit, visit.offer(EnterSite), "site", {each.id: each.name for each in latest})
