"""A character's damage and Conditions, for any page that shows a character."""

from django import template

from paravent.engine.models import Data
from paravent.systems.extranet.conditions import harm_in_words
from paravent.text.message import Value

register = template.Library()


@register.simple_tag(takes_context=True)
def harm_of(context: template.Context, character: Data) -> tuple[Value, ...]:
    return harm_in_words(context["visit"].view.game, character["damage"], character["conditions"]).items
