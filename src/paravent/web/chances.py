"""The odds shown beside a button."""

from dataclasses import dataclass
from typing import Any

from paravent.engine.actions import Action
from paravent.engine.fields import describe
from paravent.engine.models import label
from paravent.engine.prompts import Answer, Prompt
from paravent.odds.preview import preview
from paravent.text.message import Refusal
from paravent.web.pages import words
from paravent.web.screens import Stakes
from paravent.web.visit import Visit


@dataclass(frozen=True)
class Chances:
    stakes: list[tuple[float, Any]]
    estimated: bool  # stand-ins took the place of secrets
    margin: float  # above zero when simulated


def chances(visit: Visit, action: Action) -> Chances | None:
    """None where there is nothing to say, or nothing that this seat may know."""
    try:
        odds = preview(visit.view, action)
    except Refusal:
        return None
    asked = visit.view.known_world().get(action.prompt) if isinstance(action, Answer) else None
    subject = asked.question if isinstance(asked, Prompt) else action
    found = Stakes({stake: words(label(type(subject), "stake", stake)) for stake in sorted(odds.outcomes)})
    wording = visit.screens.stakes.get(subject.do, found)
    stakes = [(float(odds.outcomes.get(stake, 0)), text) for stake, text in wording.labels.items()]
    return Chances(stakes, _rests_on_secret(visit, subject, wording.rests_on), odds.margin) if odds.outcomes else None


def _rests_on_secret(visit: Visit, action: Action, field: str) -> bool:
    named = (spec for spec in describe(type(action)).values() if spec.target == "character")
    views = (visit.view.get(id) or {} for spec in named for id in spec.items(getattr(action, spec.name)))
    return bool(field) and any(field not in view for view in views)
