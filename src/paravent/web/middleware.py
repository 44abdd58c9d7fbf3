"""What every request goes through."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils import translation
from django.utils.translation import gettext as _

from paravent.text.catalogue import LANGUAGES

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def guard(handle: Handler) -> Handler:
    def guarded(request: HttpRequest) -> HttpResponse:
        if settings.HOSTING.allows(split_domain_port(request.get_host())[0]):
            response = handle(request)
        else:
            words = _("This table is not served under that name. Its owner can allow it with --public-url.")
            response = HttpResponse(words, "text/plain; charset=utf-8", status=400)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers.setdefault("X-Robots-Tag", "noindex")
        return response

    return guarded


def localise(handle: Handler) -> Handler:
    """French until the reader chooses, whatever language their browser came in."""

    def localised(request: HttpRequest) -> HttpResponse:
        chosen = request.COOKIES.get("language")
        with translation.override(chosen if chosen in LANGUAGES else LANGUAGES[0]):
            return handle(request)

    return localised
