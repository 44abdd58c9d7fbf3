"""Skills are freely named. Those that the rules call for have a key, whichever language they were typed in."""

from functools import cache
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator

from paravent.engine.fields import Label, Suggests
from paravent.text.matching import fold
from paravent.text.message import message
from paravent.text.spans import in_each_language

Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)

# The ability behind each.
SKILLS: dict[str, Ability] = {
    "bluff": "charisma",
    "gather_information": "charisma",
    "medicine": "wisdom",
    "search": "intelligence",
    "security": "intelligence",
    "sense_motive": "wisdom",
    "spot": "wisdom",
    "stealth": "dexterity",
    "tumble": "dexterity",
}
KEYS = (*SKILLS, *ABILITIES)


@cache
def _keys_by_name() -> dict[str, str]:
    return {fold(name): key for key in KEYS for name in (key, *in_each_language(message(f"cyber.skills.{key}")))}


def _keyed(name: str) -> str:
    return name if name in KEYS else _keys_by_name().get(fold(name), name)


Skill = Annotated[Label, AfterValidator(_keyed), Suggests("skills")]  # or an ability
