"""The scenes on the table page."""

from django import template

from paravent.story.scenes.scene import PreparedSceneView
from paravent.web.auth.visit import Visit
from paravent.web.story.scenes.cards import in_order, open_cards

register = template.Library()
register.simple_tag(open_cards, name="open_scenes")


@register.simple_tag
def next_scene(visit: Visit) -> PreparedSceneView | None:
    scenes = in_order(visit) if visit.seat.is_gm else ()
    return next((each for each in scenes if each.status == "prepared" and not each.binned), None)
