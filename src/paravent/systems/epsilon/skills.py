"""Skills are freely named. The five that weapons use have a key, whichever language they were typed in."""

from typing import Annotated

from pydantic import AfterValidator

from paravent.engine.fields import Label, Suggests
from paravent.text.matching import fold
from paravent.text.message import Message
from paravent.text.spans import in_each_language

COMBAT_SKILLS = ("unarmed", "melee", "firearms", "heavy_weapons", "explosives")


def _keyed(name: str) -> str:
    if name in COMBAT_SKILLS:
        return name
    for key in COMBAT_SKILLS:
        if fold(name) in map(fold, [key, *in_each_language(skill_title(key))]):
            return key
    return name


def skill_title(skill: str) -> Message | str:
    return Message(f"epsilon.skills.{skill}") if skill in COMBAT_SKILLS else skill


Skill = Annotated[Label, AfterValidator(_keyed), Suggests("skills")]
