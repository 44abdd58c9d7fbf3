"""What goes on paper: login cards, badges, and the balances for a power cut."""

from django.conf import settings
from django.http import HttpResponse

from paravent.store.seats import listing
from paravent.systems.extranet.views import AccountView, ExcavatorView
from paravent.web.auth.logins import way_in
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.games.extranet.phone.qr_codes import code_link


def _chosen(visit: Visit) -> list[AccountView]:
    only = visit.request.GET.get("only")
    return visit.by_name(AccountView) if only is None else visit.view.get_each(AccountView, [only])


def logins_by_character(visit: Visit, only: str | None = None) -> dict[str, dict[str, str]]:
    seats = visit.campaign.seats.all() if only is None else listing.playing(visit.campaign, [only])
    players = (seat for seat in seats if seat.code and not seat.is_gm)
    return {id: way_in(seat, settings.HOSTING.room_origin) for seat in players for id in seat.characters}


@gm_only
def cards(visit: Visit) -> HttpResponse:
    logins = logins_by_character(visit, visit.request.GET.get("only"))
    cards = [(each, logins.get(each.id), code_link(visit, "extranet-scan", each.scan_code)) for each in _chosen(visit)]
    return visit.render("extranet/staff/cards.html", cards=cards)


@gm_only
def badges(visit: Visit) -> HttpResponse:
    badges = [(each, code_link(visit, "extranet-meet", each.contact_code)) for each in _chosen(visit)]
    return visit.render("extranet/staff/badges.html", badges=badges)


@gm_only
def balances(visit: Visit) -> HttpResponse:
    rows = _chosen(visit)
    out = [excavator for excavator in visit.view.find(ExcavatorView) if excavator.since is not None]
    total = sum(row.credits for row in rows)
    return visit.render("extranet/staff/balances.html", rows=rows, total=total, excavators=out, at=visit.view.now)
