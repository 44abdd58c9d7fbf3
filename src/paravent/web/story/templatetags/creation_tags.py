"""Characters in the making, on the table page."""

from typing import Any

from django import template

from paravent.story.creation.draft import SENT, OwnCharacterView, ReadableDraftView, open_draft
from paravent.web.auth.visit import Visit

register = template.Library()


@register.inclusion_tag("story/creation/at_table.html", takes_context=True)
def creation_at_table(context: template.Context) -> dict[str, Any]:
    """A game master sees those that wait. A player with nobody alive to play is led to their own."""
    visit: Visit = context["visit"]
    page = {"visit": visit, "campaign": visit.campaign}
    if visit.seat.is_gm:
        return page | {
            "waiting": [each for each in visit.view.find(ReadableDraftView, SENT) if each.state == "waiting"]
        }
    own = [each for id in visit.seat.characters if (each := visit.view.get(OwnCharacterView, id))]
    if not all(each.dead for each in own):
        return page
    return page | {"invited": True, "has_played": bool(own), "draft": open_draft(visit.view)}
