"""Each chase under way: its lead, its last round, and what the seat's side may do. And how the latest ended."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.secrets.known_world import KnownWorld
from paravent.systems.gumshoe.chases.lead import Chase, Role, chase_pool, lead_range
from paravent.systems.gumshoe.chases.pursuers import can_go_on
from paravent.systems.gumshoe.chases.sealed_spends import ChaseRound, ChaseSpend, Sealed
from paravent.systems.gumshoe.core.pools import available, title
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Name, message
from paravent.web.auth.visit import Visit
from paravent.web.games.gumshoe.candidates import candidates
from paravent.web.games.gumshoe.offers import Ladder, if_allowed, spends, with_spends
from paravent.web.rendering.responses import words
from paravent.web.rendering.sentences import filled
from paravent.web.table.button_odds import Chances, chances
from paravent.web.table.old import Button, cause, link, menu, tap

_SIDES = ("runner_side", "pursuer_side")
_MANOEUVRES = ("raise", "lower", "swerve", "sudden_escape", "urban_survival")


def sealed_spends(visit: Visit, chase: str, actor: str) -> Iterator[tuple[int, Chances | None]]:
    """The better margin wins a round that both pass, so a sure success does not end the list."""
    pool = chase_pool(visit.view.game, visit.view.game.get(Chase, chase), actor)
    return spends(pool, lambda spend: chances(visit, ChaseSpend(chase=chase, actor=actor, spend=spend)), beyond=4)


def chases(visit: Visit) -> list[dict[str, Any]]:
    game = visit.view.game
    return [
        {
            "chase": chase,
            "abilities": _abilities(visit, game.get(Chase, chase["id"])),
            "range": lead_range(game, game.get(Chase, chase["id"])),
            "track": range(chase["maximum"] + 1),
            "sides": [_side(visit, chase, role) for role in ("pursuer", "runner")],
            "seating": list(_seating(visit, chase)) if visit.seat.is_gm else [],
            "moves": _gm_moves(visit, chase),
            "last_round": _last_round(visit, chase),
        }
        for chase in visit.view.old_find(Chase, "running")
    ]


def ended_chases(visit: Visit) -> list[dict[str, Any]]:
    def card(chase: Data) -> dict[str, Any]:
        runner, pursuer = _seen(visit, chase["runner"]), _seen(visit, chase["pursuer"])
        key = "gumshoe.line.escapes" if chase["outcome"] == "escaped" else "gumshoe.line.caught"
        last = _last_round(visit, chase)
        party = (runner, pursuer, *(_seen(visit, id) for side in _SIDES for id in chase[side]["passengers"]))
        return {
            "chase": chase,
            "ending": message(key, who=Name(runner["name"]), other=Name(pursuer["name"])),
            "last_round": last if last and last["new_lead"] == chase["lead"] else None,
            "down": [who for who in party if _is_down(visit, who)],
        }

    return [card(chase) for chase in visit.view.old_find(Chase, "just-ended")]


def _seen(visit: Visit, id: str) -> Data:
    return visit.view.old_get(id) or {"id": id, "name": "?"}


def _is_down(visit: Visit, who: Data) -> bool:
    """As far as the seat can tell."""
    known = Game(visit.system, KnownWorld(visit.view), visit.view.game.occasion)
    return "condition" in who and not can_go_on(known, who["id"])


def _last_round(visit: Visit, chase: Data) -> Data | None:
    if not (last := chase["last_round"]):
        return None
    tests = [test | {"name": _seen(visit, test["who"])["name"]} for test in last["tests"]]
    return {**last, "tests": tests, "by_margin": len({test["passed"] for test in tests}) == 1}


def _gm_moves(visit: Visit, chase: Data) -> list[Button]:
    if not visit.seat.is_gm:
        return []
    id = chase["id"]
    applies = {
        "chase_round": not cause(visit, ChaseRound(chase=id)),
        "change_course": True,
        "chase_investigation": True,
        "add_pursuer": (visit.view.old_get(chase["pursuer"]) or {}).get("npc")
        and candidates(visit, "add_pursuer", "target", chase=id),
        "drop_pursuer": chase["extras"],
        "end_chase": True,
    }
    return menu(visit, (do for do, useful in applies.items() if useful), chase=id)


def _seating(visit: Visit, chase: Data) -> Iterator[Button]:
    real, spare = visit.view.game.get(Chase, chase["id"]), candidates(visit, "set_passengers", "passengers")
    for role in ("pursuer", "runner"):
        driver, aboard = visit.view.old_get(chase[role]), chase[f"{role}_side"]["passengers"]
        if driver and (spare or aboard) and not real.on_foot(driver["id"]):
            yield replace(
                link(visit, "set_passengers", driver=driver["id"]), label=filled(_("Passengers of %(name)s"), driver)
            )


def _abilities(visit: Visit, chase: Chase) -> str:
    used = dict.fromkeys(map(chase.ability_of, (chase.pursuer, chase.runner)))
    return " / ".join(words(title(visit.view.game, ability)) for ability in used)


def _left(visit: Visit, id: str, ability: str) -> int:
    return available(visit.view.game, visit.view.game.get(Character, id), ability)


def _jump(visit: Visit, chase: Chase, id: str) -> Button | Ladder | None:
    return with_spends(visit, "jump", _left(visit, id, "athletics"), actor=id, chase=chase.id)


def _grenade(visit: Visit, chase: Chase, who: Data) -> Button | None:
    carried = any(who.get("devices", {}).values())
    return link(visit, "throw_grenade", actor=who["id"], chase=chase.id) if carried else None


def _rider(visit: Visit, chase: Chase, who: Data) -> dict[str, Any]:
    id, driver = who["id"], chase.leader(who["id"])
    if not visit.view.seat.plays(id) or _is_down(visit, who):
        return {"who": who}
    moves = [*_shots(visit, chase, who), _grenade(visit, chase, who), _jump(visit, chase, id)]
    moves.append(if_allowed(visit, "urban_survival", actor=id, chase=chase.id))
    if _left(visit, id, ability := chase.ability_of(driver)):
        moves.append(link(visit, "cooperate", actor=id, leader=driver, ability=ability))
    return {"who": who, "moves": list(filter(None, moves)), "folded": visit.seat.is_gm and not who["npc"]}


def _shots(visit: Visit, chase: Chase, who: Data) -> Iterator[Button | Ladder | None]:
    """With the weapon in hand, at each of the other side."""
    id, weapon = who["id"], visit.view.game.house.weapons[who["wielded"]]
    others = chase.party(chase.role(chase.rival(chase.leader(id)))) if weapon.ranged else ()
    for target in filter(None, map(visit.view.old_get, others)):
        text = _("Shoot at %(name)s") % {"name": target["name"]}
        shot = partial(with_spends, visit, "attack", _left(visit, id, weapon.ability), text, actor=id)
        yield shot(target=target["id"]) or shot(target=target["id"], pay_with="chase")


def _reliefs(visit: Visit, fields: Data, riders: list[Data]) -> list[Button]:
    """A driver who has fallen has no other move."""
    aboard = (rider["who"] for rider in riders)
    offers = (
        if_allowed(visit, "hand_over", _("%(name)s takes the wheel") % who, **fields, to=who["id"]) for who in aboard
    )
    return list(filter(None, offers))


def _fallen(visit: Visit, who: Data) -> str:
    """The rules accept such a one's spend, but only to lose the chase on it."""
    return "" if can_go_on(visit.view.game, who["id"]) else words(message("gumshoe.line.cannot-go-on", who=who["name"]))


def _side(visit: Visit, chase: Data, role: Role) -> dict[str, Any]:
    id = chase[role]
    who = _seen(visit, id)
    sealed = next((each for each in visit.view.old_find(Sealed, f"in:{chase['id']}") if each["owner"] == id), None)
    side = {"role": role, "who": who, "sealed": sealed, "down": _is_down(visit, who), **chase[f"{role}_side"]}
    real = visit.view.game.get(Chase, chase["id"])
    aboard = filter(None, map(visit.view.old_get, side["passengers"]))
    side["riders"] = [_rider(visit, real, rider) | {"down": _is_down(visit, rider)} for rider in aboard]
    fields, driven = {"actor": id, "chase": chase["id"]}, visit.view.seat.plays(id)
    if (driven or any(map(visit.view.seat.plays, side["passengers"]))) and (fallen := _fallen(visit, who)):
        return side | {"cause": fallen, "reliefs": _reliefs(visit, fields, side["riders"])}
    if sealed or not driven:
        return side
    if why_not := cause(visit, ChaseSpend(chase=chase["id"], actor=id)):
        return side | {"cause": why_not}
    rungs = sealed_spends(visit, chase["id"], id)
    pool = chase_pool(visit.view.game, real, id)
    # When an NPC rams an agent, only the agent rolls.
    rolls = not who.get("npc") or (visit.view.old_get(real.rival(id)) or {}).get("npc")
    moves: list[Button | Ladder | None] = [if_allowed(visit, do, **fields) for do in _MANOEUVRES]
    moves += [
        *_shots(visit, real, who),
        with_spends(visit, "ram", pool if rolls else 0, **fields),
        _jump(visit, real, id),
        _grenade(visit, real, who),
    ]
    if not real.on_foot(id):
        moves += [link(visit, "hand_over", **fields), *menu(visit, ["flat_tyre"], id)]
    return side | {
        "pool": pool,
        "folded": visit.seat.is_gm and not who.get("npc"),
        "spends": [replace(tap(visit, "chase_spend", str(n), **fields, spend=n), chances=odds) for n, odds in rungs],
        "form": link(visit, "chase_spend", **fields),
        "moves": list(filter(None, moves)),
    }
