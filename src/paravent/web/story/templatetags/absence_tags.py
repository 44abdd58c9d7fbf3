"""What a seat owes, on every page; deadlines and nudges, beside what is awaited."""

import json
from typing import Any

from django import template

from paravent.story.absence.delay import deadline_seen
from paravent.story.absence.nudges import nudged_at
from paravent.text.message import message
from paravent.web.auth.visit import Visit
from paravent.web.story.absence.pages import owed_state

register = template.Library()


@register.simple_tag
def owed_json(visit: Visit) -> str:
    return json.dumps(owed_state(visit), ensure_ascii=False)


@register.inclusion_tag("story/absence/reminders.html")
def reminders(visit: Visit, key: str, character: str, players: str) -> dict[str, Any]:
    """A game master has them only for a character who has `players`."""
    if visit.seat.is_gm and not players:
        return {}
    return {
        "visit": visit,
        "character": character,
        "nudge": players and message("page.absence.nudge", players=players),
        "deadline": deadline_seen(visit.view, key),
        "nudged": nudged_at(visit.view, key, character),
    }
