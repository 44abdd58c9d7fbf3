"""Who makes sense in each field of an action. It goes by what the seat sees, so that no list tells a secret."""

from collections.abc import Callable

from paravent.engine.model.base import Data
from paravent.engine.play.fights import Fight
from paravent.systems.gumshoe.chases.lead import Chase
from paravent.systems.gumshoe.core.conditions import State
from paravent.systems.gumshoe.core.trust_ties import Tie
from paravent.web.auth.visit import Visit

Ids = set[str]


def candidates(visit: Visit, do: str, field: str, actor: str = "", chase: str = "") -> Ids:
    def who(test: Callable[[Data], object]) -> Ids:
        return {each["id"] for each in visit.characters if each["condition"] != "dead" and test(each)}

    def under(*states: str) -> Ids:
        return who(lambda each: any(s["state"] in states for s in visit.view.old_find(State, f"on:{each['id']}")))

    alive = who(lambda each: True)
    others = alive - {actor}
    fights = [set(fight["order"]) for fight in visit.view.old_find(Fight, "running")]
    free = alive.difference(*fights)
    match do, field:
        case ("start_fight" | "rest", _) | ("join_fight", "actor"):
            return free
        case "start_chase", "runner" | "pursuer":
            return alive - under("unconscious")
        case "leave_fight", "actor":
            return {each["id"] for each in visit.characters} & set().union(*fights)
        case "attack" | "feint" | "human_shield" | "rush_gun", _ if actor and field != "actor":
            return others & next((fight for fight in fights if actor in fight), free)
        case "first_aid", "target":
            return who(_may_be_wounded)
        case "extinguish", "target":
            return under("burning", "napalm")
        case "rescue", "target":
            return others & who(lambda each: each["short_of_air"])
        case "hospitalise", "target":
            return (free & who(lambda each: each["condition"] != "ok")) - under("hospital")
        case "therapy", "target":
            return others & who(lambda each: each.get("ailments", not each["npc"]))
        case "tactical_help", "teammate" if actor:
            return others & {tie["holder"] for tie in visit.view.old_find(Tie, f"giver:{actor}") if tie["trust"]}
        case _, "teammate":
            return others & who(lambda each: not each.get("hidden"))
        case "add_pursuer" | "drop_pursuer" | "hand_over", "target" | "to":
            ours = visit.view.old_get(chase, Chase) or {}
            extras = set(ours.get("extras", ()))
            if do == "drop_pursuer":
                return extras
            idle = others - extras - {ours.get("runner"), ours.get("pursuer")}
            return idle & who(lambda each: each["npc"] if do == "add_pursuer" else not each.get("hidden"))
        case "set_passengers", "driver":
            return _drivers(visit)
        case "set_passengers" | "start_chase", "passengers" | "runner_passengers" | "pursuer_passengers":
            return alive - _drivers(visit) - _followers(visit)
        case "piggyback" | "cooperate" | "contest" | "surprise" | "triage" | "test", _ if field != "actor":
            return others
    return alive


def _drivers(visit: Visit) -> Ids:
    return {chase[role] for chase in visit.view.old_find(Chase, "running") for role in ("runner", "pursuer")}


def _followers(visit: Visit) -> Ids:
    """Passengers and extra pursuers."""
    chases = visit.view.old_find(Chase, "running")
    aboard = {id for chase in chases for side in ("runner_side", "pursuer_side") for id in chase[side]["passengers"]}
    return aboard.union(*(chase.get("extras", ()) for chase in chases))


def _may_be_wounded(character: Data) -> bool:
    """A light wound does not show on a closed sheet."""
    return "pools" not in character or bool(character["pools"]["health"] < character["ratings"]["health"])
