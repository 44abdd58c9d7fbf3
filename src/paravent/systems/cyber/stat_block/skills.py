"""Skills are freely named. Those that the rules call for have a key, whichever language they were typed in."""

from typing import Annotated, Literal, get_args

from paravent.engine.model.fields import Label, Suggests
from paravent.engine.model.keywords import keyed

Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)

# The ability behind each.
SKILLS: dict[str, Ability] = {
    "bluff": "charisma",
    "climb": "strength",
    "escape_artist": "dexterity",
    "gather_information": "charisma",
    "listen": "wisdom",
    "medicine": "wisdom",
    "search": "intelligence",
    "security": "intelligence",
    "sense_motive": "wisdom",
    "spot": "wisdom",
    "stealth": "dexterity",
    "swim": "strength",
    "tumble": "dexterity",
}
KEYS = (*SKILLS, *ABILITIES)


Skill = Annotated[Label, keyed("cyber.skills.", KEYS), Suggests("skills")]  # or an ability
