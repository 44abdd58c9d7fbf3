"""Whose phone the tabs lead to."""

from django import template

from paravent.web.games.extranet.phone_access import Phone, usual_phone

register = template.Library()


@register.simple_tag(takes_context=True)
def phone_in_tabs(context: template.Context) -> Phone | None:
    """A player keeps their tabs on the pages that belong to no phone, such as their notes."""
    visit = context["visit"]
    return context.get("phone") or (None if visit.seat.is_gm else usual_phone(visit))
