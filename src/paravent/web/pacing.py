"""Limits what one seat may send, so that a runaway script cannot take the table from everyone else."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from paravent.store import throttle
from paravent.store.models import Seat
from paravent.web.pages import problem
from paravent.web.visit import _SEATS


class Pacing(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, str]) -> HttpResponse | None:
        # The API counts for itself, once it has checked the token.
        if request.method != "POST" or "campaign" not in kwargs or request.path.startswith("/api/"):
            return None
        sender = _sender(request, kwargs["campaign"])
        return problem(request, too_fast(), 429) if sender and not throttle.ACTIONS.take(sender) else None


def _sender(request: HttpRequest, campaign: str) -> str:
    """From the session alone, which spares each action a query."""
    if taken := request.session.get(_SEATS, {}).get(campaign):
        return str(taken[1])
    account = request.session.get(SESSION_KEY)
    return f"{account} {campaign}" if account else ""


def count(seat: Seat) -> bool:
    """Whether the seat may send one more, under the same name as its browsers."""
    return throttle.ACTIONS.take(f"{seat.account_id} {seat.campaign.id}" if seat.account_id else seat.login)


def too_fast() -> str:
    return _("Too many actions at once. Wait a minute, then try again.")
