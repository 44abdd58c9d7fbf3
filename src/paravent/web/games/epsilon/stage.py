"""The fight screen: who is there, whose turn it is, and the attack being prepared."""

from typing import Any

from paravent.engine.model.seats import Id
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.epsilon.checks import Check
from paravent.systems.epsilon.skills import skill_title
from paravent.systems.epsilon.views import FighterView
from paravent.text.matching import alphabetical
from paravent.text.message import signed
from paravent.web.auth.visit import Visit
from paravent.web.games.epsilon.attack import attack_panel, prerolled
from paravent.web.maps.on_table import picture_map
from paravent.web.rendering.responses import say, words
from paravent.web.screens import TokenState
from paravent.web.table.scene import scene


def stage(visit: Visit) -> dict[str, Any]:
    able = {option.value for option in visit.offer(Check).field("actor").offered}
    here = scene(visit, FighterView, likely=lambda each: each.id in able)
    actor, held = here.actor, prerolled(visit)
    return here.context | {
        "map": picture_map(visit, here),
        "roster": [(character, held[character.id]) for character in here.cast],
        "attackers": [character for character in here.cast if character.id in able or character is actor],
        "actor": actor,
        "skills": actor and actor.id in able and _skill_buttons(actor),
        "reserves": [character for character in here.idle if character.condition != "dead"],
        "panel": actor and attack_panel(visit, actor, here.choices),
    }


def token_state(view: Viewpoint, id: Id) -> TokenState:
    if not (fighter := view.get(FighterView, id)):
        return TokenState()
    states = [say(f"epsilon.condition.{fighter.condition}")] if fighter.condition != "ok" else []
    states += [say(f"epsilon.field.{name}") for name in ("bleeding", "dodging") if fighter.shown.get(name)]
    return TokenState(states, (fighter.shown["hp"], fighter.shown["max_hp"]) if "hp" in fighter else None)


def _skill_buttons(character: FighterView) -> list[tuple[str, str, str]]:
    """The key, title and signed score of each skill."""
    buttons = [(key, words(skill_title(key)), signed(score)) for key, score in (character.skills or {}).items()]
    return sorted(buttons, key=lambda button: alphabetical(button[1]))
