"""The fight screen: who is there, whose turn it is, and the attack being prepared."""

from typing import Any

from paravent.engine.model.base import Data
from paravent.web.auth.visit import Visit
from paravent.web.games.epsilon.attack import attack_panel
from paravent.web.games.epsilon.defences import prerolled
from paravent.web.games.epsilon.forms import acting_later
from paravent.web.games.epsilon.skills import skill_buttons
from paravent.web.table.scene import scene


def stage(visit: Visit) -> dict[str, Any]:
    fight, cast, actor, choices, context = scene(visit, likely=_is_able)
    own = [character for character in cast if visit.view.seat.plays(character["id"])]
    held = prerolled(visit)
    return context | {
        "roster": [(character, held[character["id"]]) for character in cast],
        "attackers": [character for character in own if _is_able(character) or character is actor],
        "actor": actor,
        "skills": skill_buttons(actor),
        "may_delay": fight and any(each["id"] in acting_later(fight) for each in cast if each["condition"] != "dead"),
        "reserves": [character for character in context["idle"] if character["condition"] != "dead"],
        "panel": actor and attack_panel(visit, actor, cast, choices, fighting=bool(fight)),
    }


def _is_able(character: Data) -> bool:
    return bool(character["condition"] == "ok")
