"""Where the QR codes of badges and cards lead. They only fill a code in: sending it takes a tap."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from paravent.systems.extranet.sheets import code_key
from paravent.systems.extranet.views import id_by_code
from paravent.web.auth.logins import forget_destination, log_in_first, seat_in
from paravent.web.auth.visit import View, Visit, seated
from paravent.web.games.extranet.phone_access import own_accounts, own_phone


def code_link(visit: Visit, page: str, code: str) -> str:
    return str(settings.HOSTING.room_origin) + visit.url(page, code=code)


def _scanned(page: Callable[[Visit, str], HttpResponse]) -> View:
    """Whoever has no seat yet comes back here once they have one."""

    @seated
    def for_a_seat(visit: Visit) -> HttpResponse:
        return page(visit, visit.request.GET.get("code", "")[:60])

    @wraps(page)
    def view(request: HttpRequest, campaign: str, **arguments: str) -> HttpResponse:
        if seat_in(request, campaign) is None:
            return log_in_first(request)
        return forget_destination(for_a_seat(request, campaign, **arguments))

    return view


@_scanned
def badge(visit: Visit, code: str) -> HttpResponse:
    if visit.seat.is_gm:
        return _file_of(visit, code, "contact_code")
    return own_phone(visit, "phone-contacts", code=code)


@_scanned
def biometric(visit: Visit, code: str) -> HttpResponse:
    if visit.seat.is_gm:
        return _file_of(visit, code, "scan_code")
    own = own_accounts(visit)
    is_own = any(code_key(each.scan_code) == code_key(code) for each in own)
    if not is_own and any("bounty_hunter" in each.trades for each in own):
        return own_phone(visit, "phone-bounties", "bounty_hunter", code=code)
    # Nobody else's code is looked up, so the page cannot tell whose it is, or whether it is right.
    return visit.render("extranet/scanned.html", is_own=is_own)


def _file_of(visit: Visit, code: str, field: str) -> HttpResponse:
    holder = id_by_code(visit.view, code, field)
    return redirect(visit.url("extranet-file", holder)) if holder else visit.render("extranet/scanned.html")
