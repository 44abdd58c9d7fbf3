"""The game master's page for the table's screen: its link, whose sight it shows, and its handout."""

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from paravent.engine.maps.fog.seen_map import seen_map, seen_maps
from paravent.store.ledger.writing import once_for
from paravent.store.seats import screen_link
from paravent.store.seats.seating import spelt
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.maps.lookups import require_maps
from paravent.web.maps.screen.content import Screen
from paravent.web.rendering.responses import address, key_of


@gm_only
def manage(visit: Visit) -> HttpResponse:
    require_maps(visit)
    if visit.request.method == "POST":
        change = visit.request.POST.get("change", "")
        once_for(visit.seat, key_of(visit.request), change, lambda: _carry_out(visit, change))
        return redirect(visit.url("screen-link"))
    link = screen_link.link_of(visit.campaign)
    maps = (seen_map(visit.view, id) for id, _ in seen_maps(visit.view))
    return visit.render(
        "maps/screen/manage.html",
        screen=link and Screen(link),
        address=link and settings.HOSTING.room_origin + address("screen", spelt(link.code)),
        own_sight=[each for each in maps if each and each.fog == "own" and not each.hidden],
    )


def _carry_out(visit: Visit, change: str) -> str:
    campaign = visit.campaign
    match change.split(":"):
        case ["open"]:
            screen_link.open_link(campaign)
        case ["renew"]:
            screen_link.renew_link(campaign)
        case ["close"]:
            screen_link.close_link(campaign)
        case ["take-down", handout]:
            _take_down(visit, handout)
        case ["put-back"]:
            _put_back(visit)
        case _:
            raise Http404
    return campaign.id


def _handouts(visit: Visit) -> list[str]:
    link = screen_link.link_of(visit.campaign)
    return [each.id for each in Screen(link).handouts] if link else []


def _take_down(visit: Visit, handout: str) -> None:
    """With those before it, which would otherwise come back. One shown since the page was drawn stays."""
    if handout in (ids := _handouts(visit)):
        screen_link.keep_off_screen(visit.campaign, ids[: ids.index(handout) + 1])


def _put_back(visit: Visit) -> None:
    screen_link.keep_off_screen(visit.campaign, _handouts(visit)[:-1])
