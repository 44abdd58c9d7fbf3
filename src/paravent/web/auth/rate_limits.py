"""Limits what one seat may send, so that a runaway script cannot take the table from everyone else."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from paravent.store import throttle
from paravent.store.models import Seat
from paravent.web.auth.logins import login_in, login_of
from paravent.web.rendering.responses import problem, say


class RateLimit(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, str]) -> HttpResponse | None:
        # The API counts for itself, once it has checked the token.
        if request.method != "POST" or "campaign" not in kwargs or request.path.startswith("/api/"):
            return None
        sender = login_in(request, kwargs["campaign"])
        return problem(request, too_fast(), 429) if sender and not throttle.ACTIONS.take(sender) else None


def count(seat: Seat) -> bool:
    """Whether the seat may send one more."""
    return throttle.ACTIONS.take(login_of(seat))


def too_fast() -> str:
    return say("page.problem.too-many-actions")
