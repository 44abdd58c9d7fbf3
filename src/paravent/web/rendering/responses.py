"""What all pages share: their context, redirections and error pages."""

import re
import secrets
import sys
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

from paravent.text.message import Refusal, Value
from paravent.text.spans import plain
from paravent.web.hosting.auto_backups import AutoBackups


def context(request: HttpRequest) -> dict[str, Any]:
    theme = request.COOKIES.get("theme")
    return {
        "once": new_key,
        "here": request.get_full_path(),
        "theme": theme if theme in ("light", "dark") else "",
        "language": get_language(),
        "backup_failure": AutoBackups.failure,
    }


def new_key() -> str:
    """Goes out with each form, so that sending the form twice acts once."""
    return secrets.token_urlsafe(12)


def key_of(request: HttpRequest) -> str:
    return request.POST.get("once") or new_key()


def words(value: Value) -> str:
    return plain(value, get_language())


def is_partial(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_partial(request) else HttpResponseRedirect(url)


def way_back(request: HttpRequest, default: str) -> str:
    return _if_local(request.POST.get("next") or request.GET.get("next") or "") or default


def own_page(request: HttpRequest) -> str:
    """The page that holds the button, if one was tapped."""
    address = request.headers.get("HX-Current-URL", "").partition("#")[0]
    return _if_local(re.sub(r"^https?://[^/]*", "", address))


def _if_local(asked: str) -> str:
    local = asked.startswith("/") and asked.isprintable() and url_has_allowed_host_and_scheme(asked, None)
    return asked if local else ""


def problem(request: HttpRequest, cause: str, status: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": cause}, status=status)
    if is_partial(request):
        notice = render(request, "notice.html", {"cause": cause}, status=status)
        # htmx seeks a new target from the sender, and finds none if a live update has since replaced that sender.
        aimed = request.headers.get("HX-Target") == "notice"
        return reswap(notice if aimed else retarget(notice, "#notice"), "innerHTML")
    return render(request, "problem.html", {"cause": cause}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, _("This request cannot be read, or is too large. Nothing was changed."), 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, _("Only a game master may do this."), 403)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, _("This form has expired, or cookies are blocked. Reload the page and try again."), 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, _("This does not exist, or no longer does."), 404)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), Refusal):  # a full disk, met outside any action
        return problem(request, words(error.message), 500)
    return problem(request, _("Paravent has met a fault of its own. The server's window gives the details."), 500)
