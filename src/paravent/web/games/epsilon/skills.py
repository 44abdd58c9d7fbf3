"""A character's own skills, as buttons that roll."""

from paravent.engine.model.base import Data
from paravent.systems.epsilon.skills import skill_title
from paravent.text.matching import alphabetical
from paravent.web.rendering.responses import words
from paravent.web.table.offers import signed


def skill_buttons(character: Data | None) -> list[tuple[str, str, str]]:
    """The key, title and signed score of each skill; none for someone who cannot act."""
    if not character or character["condition"] != "ok":
        return []
    skills = character["skills"].items()
    buttons = [(key, words(skill_title(key)), signed(score)) for key, score in skills]
    return sorted(buttons, key=lambda button: alphabetical(button[1]))
