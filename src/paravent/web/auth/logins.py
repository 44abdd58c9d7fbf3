"""The seats that a browser holds, and the codes by which it takes them."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from paravent.store import throttle
from paravent.store.database.locks import reconnect_if_lost
from paravent.store.models import Campaign, Seat
from paravent.store.seats import seating
from paravent.store.seats.sessions import SessionStore, seat_of_account, taken_seat
from paravent.text.matching import alphabetical
from paravent.web.rendering.responses import say

T = TypeVar("T")

_SEATS = "seats"  # in the session: campaign -> [seat, login]
# A cookie and not a field of the form, since a login card opens an address of its own, often in another tab.
_DESTINATION = "destination"
_DESTINATION_SECONDS = 1_800


def way_in(seat: Seat, origin: str = "") -> dict[str, str]:
    link = (origin or settings.HOSTING.origin) + reverse("join", args=[seat.code])
    return {"seat": seat.id, "code": seating.spelt(seat.code or ""), "link": link}


def seat_in(request: HttpRequest, campaign: str) -> Seat | None:
    """A player's seat taken in this browser comes before the account's, so a game master can try one out."""
    taken = request.session.get(_SEATS, {}).get(campaign)
    if taken and (seat := taken_seat(campaign, *taken)):
        return seat
    return seat_of_account(campaign, request.user.pk) if request.user.is_authenticated else None


def with_session(key: str | None) -> HttpRequest:
    """Tells who is asking, where Django has not seen the request."""
    reconnect_if_lost()
    request = HttpRequest()
    request.session = SessionStore(key)
    request.user = get_user(request)
    return request


def seats_of(request: HttpRequest) -> list[Seat]:
    mastered = Seat.objects.filter(account=request.user.pk) if request.user.is_authenticated else Seat.objects.none()
    campaigns = {*request.session.get(_SEATS, {}), *mastered.values_list("campaign", flat=True)}
    seats = filter(None, (seat_in(request, id) for id in campaigns))
    return sorted(seats, key=lambda seat: alphabetical(seat.campaign.name))


def take_seat(request: HttpRequest, seat: Seat) -> None:
    request.session[_SEATS] = request.session.get(_SEATS, {}) | {seat.campaign.id: [seat.id, seat.login]}
    if request.session.session_key:  # a new one gets its key as it is saved, in a single commit
        cast(SessionStore, request.session).renew_key()


def leave_seat(request: HttpRequest, campaign: Campaign) -> None:
    request.session[_SEATS] = {id: taken for id, taken in request.session.get(_SEATS, {}).items() if id != campaign.id}


def log_in_first(request: HttpRequest, coming_from: str = "scan") -> HttpResponse:
    """Sends a stranger to log in, and remembers the page that they asked for."""
    response = redirect(reverse("home") + f"?unseated={coming_from}")
    response.set_signed_cookie(
        _DESTINATION, request.get_full_path(), max_age=_DESTINATION_SECONDS, httponly=True, samesite="Lax"
    )
    return response


def destination(request: HttpRequest, *seats: Seat) -> str:
    """The page asked for before logging in, if it belongs to the campaign of one of these seats."""
    asked = request.get_signed_cookie(_DESTINATION, "", max_age=_DESTINATION_SECONDS) or ""
    return asked if any(asked.startswith(reverse("table", args=[seat.campaign.id])) for seat in seats) else ""


def forget_destination(response: HttpResponse) -> HttpResponse:
    response.delete_cookie(_DESTINATION, samesite="Lax")
    return response


def is_too_fast(seat: Seat) -> bool:
    """Counts a request, for all the seat's browsers and its token, so that a runaway script cannot take the table."""
    return not throttle.ACTIONS.take(f"{seat.account_id} {seat.campaign.id}" if seat.account_id else seat.login)


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


class TooManyGuesses(Exception):
    pass


def seat_by_code(request: HttpRequest, code: str) -> Seat | None:
    return by_code(address_of(request), code, seating.seat_with_code)


def by_code(address: str, code: str, find: Callable[[str], T | None]) -> T | None:
    """Wrong codes count against the address that they come from."""
    guesser = f"{throttle.network_of(address)} {throttle.family_of(code)}"
    if not throttle.CODES.allows(guesser):
        raise TooManyGuesses(say("engine.too-many-guesses"))
    found = find(code)
    if found is None:
        throttle.CODES.take(guesser)
    return found
