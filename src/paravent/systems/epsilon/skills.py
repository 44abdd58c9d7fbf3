"""Skills are freely named. The five that weapons use have a key, whichever language they were typed in."""

from typing import Annotated

from paravent.engine.model.fields import Label, Suggests
from paravent.engine.model.keywords import keyed
from paravent.text.message import Message

COMBAT_SKILLS = ("unarmed", "melee", "firearms", "heavy_weapons", "explosives")


def skill_title(skill: str) -> Message | str:
    return Message(f"epsilon.skills.{skill}") if skill in COMBAT_SKILLS else skill


Skill = Annotated[Label, keyed("epsilon.skills.", COMBAT_SKILLS), Suggests("skills")]
