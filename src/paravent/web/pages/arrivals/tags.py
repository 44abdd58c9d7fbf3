"""Who asks for a seat, on the game master's table."""

from typing import Any

from django.template import Context, Library

from paravent.store.seats.arrivals import waiting_at

register = Library()


@register.inclusion_tag("arrivals/waiting.html", takes_context=True)
def arrivals_waiting(context: Context, back: str = "") -> dict[str, Any]:
    visit = context["visit"]
    is_told = visit.seat.is_gm and not visit.system.live_action
    return {"campaign": visit.campaign, "arrivals": waiting_at(visit.campaign) if is_told else (), "back": back}
