"""Each chase under way: its lead, who has sealed a spend, and what the seat's side may do."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from paravent.engine.models import Data
from paravent.systems.gumshoe.chase import Chase, chase_pool, lead_range
from paravent.systems.gumshoe.chase_round import ChaseRound, ChaseSpend, Sealed
from paravent.systems.gumshoe.pools import title
from paravent.web.chances import Chances, chances
from paravent.web.gumshoe.candidates import candidates
from paravent.web.gumshoe.offers import if_allowed, spends
from paravent.web.offers import Offer, cause, link, menu, tap
from paravent.web.visit import Visit

_MANOEUVRES = ("raise", "lower", "swerve", "ram", "sudden_escape", "jump", "urban_survival")


def sealed_spends(visit: Visit, chase: str, actor: str) -> Iterator[tuple[int, Chances | None]]:
    """The better margin wins a round that both pass, so a sure success does not end the list."""
    pool = chase_pool(visit.view.game, visit.view.game.get(Chase, chase), actor)
    return spends(pool, lambda spend: chances(visit, ChaseSpend(chase=chase, actor=actor, spend=spend)), beyond=4)


def chases(visit: Visit) -> list[dict[str, Any]]:
    game = visit.view.game
    return [
        {
            "chase": chase,
            "ability": title(game, chase["ability"]),
            "range": lead_range(game, game.get(Chase, chase["id"])),
            "track": range(chase["maximum"] + 1),
            "sides": [_side(visit, chase, role) for role in ("pursuer", "runner")],
            "moves": _gm_moves(visit, chase),
            "jumps": _passengers_jumps(visit, chase),
        }
        for chase in visit.view.find(Chase, "running")
    ]


def _gm_moves(visit: Visit, chase: Data) -> list[Offer]:
    if not visit.seat.is_gm:
        return []
    id = chase["id"]
    applies = {
        "chase_round": not cause(visit, ChaseRound(chase=id)),
        "change_course": True,
        "chase_investigation": True,
        "add_pursuer": (visit.view.get(chase["pursuer"]) or {}).get("npc")
        and candidates(visit, "add_pursuer", "target", chase=id),
        "drop_pursuer": chase["extras"],
        "jump": chase["ability"] != "athletics" and chase["lead"] <= 2,
        "end_chase": True,
    }
    return menu(visit, (do for do, useful in applies.items() if useful), chase=id)


def _passengers_jumps(visit: Visit, chase: Data) -> list[Offer]:
    aboard = (id for id in sorted(visit.view.seat.characters) if not visit.view.find(Chase, f"with:{id}"))
    return [offer for id in aboard if (offer := if_allowed(visit, "jump", actor=id, chase=chase["id"]))]


def _side(visit: Visit, chase: Data, role: str) -> dict[str, Any]:
    id = chase[role]
    who = visit.view.get(id) or {"id": id, "name": "?"}
    sealed = next((each for each in visit.view.find(Sealed, f"in:{chase['id']}") if each["owner"] == id), None)
    side = {"role": role, "who": who, "sealed": sealed, **chase[f"{role}_side"]}
    if sealed or not visit.view.seat.plays(id):
        return side
    fields = {"actor": id, "chase": chase["id"]}
    if why_not := cause(visit, ChaseSpend(chase=chase["id"], actor=id)):
        return side | {"cause": why_not}
    rungs = sealed_spends(visit, chase["id"], id)
    moves: list[Offer | None] = [if_allowed(visit, do, **fields) for do in _MANOEUVRES]
    if chase["ability"] != "athletics":
        moves += [link(visit, "hand_over", **fields), *menu(visit, ["flat_tyre"], id)]
    return side | {
        "pool": chase_pool(visit.view.game, visit.view.game.get(Chase, chase["id"]), id),
        "folded": visit.seat.is_gm and not who.get("npc"),
        "spends": [replace(tap(visit, "chase_spend", str(n), **fields, spend=n), chances=odds) for n, odds in rungs],
        "form": link(visit, "chase_spend", **fields),
        "moves": list(filter(None, moves)),
    }
