"""The fight screen: who is there, whose turn it is, and the attack being prepared."""

from typing import Any

from django.http import QueryDict

from paravent.engine.fights import Fight
from paravent.engine.models import Data
from paravent.web.epsilon.attack import attack_panel
from paravent.web.epsilon.forms import acting_later
from paravent.web.epsilon.skills import skill_buttons
from paravent.web.fights import chosen_fight, fight_title, fighters
from paravent.web.visit import Visit


def stage(visit: Visit) -> dict[str, Any]:
    query = visit.request.GET
    fights = visit.view.find(Fight, "running")
    fighting = {id for fight in fights for id in fight["order"]}
    idle = [character for character in visit.characters if character["id"] not in fighting]
    fight = chosen_fight(visit, fights, query.get("fight", ""))
    cast = fighters(visit, fight) if fight else sorted(idle, key=lambda character: character["npc"])
    own = [character for character in cast if visit.view.seat.plays(character["id"])]
    moment = f"{fight['id']}.{fight['round']}.{fight['turn']}" if fight else ""
    actor = _actor(own, fight, query.get("actor", "") if query.get("moment", "") == moment else "")
    # Another attacker starts from a clean slate.
    choices = query if actor and query.get("chosen_for") == actor["id"] else QueryDict()
    return {
        "tabs": [(each["id"], fight_title(visit, each)) for each in fights],
        "asked": query.get("fight", ""),
        "fight": fight,
        "title": fight and fight_title(visit, fight),
        "moment": moment,
        "cast": cast,
        "idle": idle,
        "attackers": [character for character in own if character["condition"] == "ok" or character is actor],
        "actor": actor,
        "skills": skill_buttons(actor),
        "may_delay": fight and any(each["id"] in acting_later(fight) for each in cast if each["condition"] != "dead"),
        "reserves": [character for character in idle if character["condition"] != "dead"],
        "panel": actor and attack_panel(visit, actor, cast, choices),
    }


def _actor(own: list[Data], fight: Data | None, asked: str) -> Data | None:
    for id in (asked, fight and fight["turn"]):
        for character in own:
            if character["id"] == id:
                return character
    return next((character for character in own if character["condition"] == "ok"), own[0] if own else None)
