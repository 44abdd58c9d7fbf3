"""Pointing at a spot of a map, for all who know that map. It is not play, so nothing is stored."""

from django import forms
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from paravent.engine.maps.fog.seen_map import explored_cells, seen_maps
from paravent.engine.model.seats import Id
from paravent.maps.segments import UNIT
from paravent.store import throttle
from paravent.store.database.notifications import seat_key, wake
from paravent.store.ledger.joint_reading import viewpoints_of
from paravent.store.models import Campaign
from paravent.store.seats.screen_link import SCREEN_KEY, link_of
from paravent.web.auth.visit import Visit, seated
from paravent.web.maps.screen.content import Screen
from paravent.web.rendering.responses import or_404, problem, say


class _Spot(forms.Form):
    """In hundredths of a square."""

    x = forms.IntegerField(min_value=0)
    y = forms.IntegerField(min_value=0)


@require_POST
@seated
def ping(visit: Visit, id: Id) -> HttpResponse:
    known, form = or_404(explored_cells(visit.view, id)), _Spot(visit.request.POST)
    spot = form.cleaned_data if form.is_valid() else None
    if not spot or spot["x"] > known.width * UNIT or spot["y"] > known.height * UNIT:
        return problem(visit.request, say("page.ping.off-the-map"), 422)
    if not throttle.PINGS.take(visit.seat.id):
        return problem(visit.request, say("page.ping.too-many"), 429)
    wake(visit.campaign, _onlookers(visit.campaign, id), ping={"map": id, "name": visit.seat.name, **spot})
    return HttpResponse(status=204)


def _onlookers(campaign: Campaign, map_id: Id) -> list[str]:
    seats, link = list(campaign.seats.all()), link_of(campaign)
    views = viewpoints_of(campaign, (seat.role for seat in seats))
    keys = [seat_key(seat) for seat, view in zip(seats, views, strict=True) if map_id in dict(seen_maps(view))]
    on_screen = link and Screen(link).battle_map
    return [*keys, SCREEN_KEY] if on_screen and on_screen.id == map_id else keys
