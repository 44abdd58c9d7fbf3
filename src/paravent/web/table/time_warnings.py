"""The warning that goes with whatever passes time."""

from django.utils.translation import ngettext

from paravent.engine.model.base import Data
from paravent.engine.play.actions import Action
from paravent.odds.death_risks import endangered_by, endangered_this_round
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit
from paravent.web.rendering.sentences import filled


def peril_of(visit: Visit, action: Action) -> str:
    victims = endangered_by(visit.view, action)
    sentence = ngettext("%(names)s may die meanwhile.", "%(names)s may die meanwhile.", len(victims))
    return _naming(victims, sentence)


def peril_of_round(visit: Visit, fight: Data) -> str:
    victims = endangered_this_round(visit.view, fight)
    sentence = ngettext("%(names)s may die within a round.", "%(names)s may die within a round.", len(victims))
    return _naming(victims, sentence)


def _naming(victims: list[Data], sentence: str) -> str:
    """The players' characters come first."""
    ordered = sorted(victims, key=lambda each: (each["npc"], alphabetical(each["name"])))
    return filled(sentence, {"names": ", ".join(each["name"] for each in ordered)}) if victims else ""
