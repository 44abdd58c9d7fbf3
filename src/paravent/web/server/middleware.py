"""What every request goes through."""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.request import split_domain_port
from django.urls import is_valid_path
from django.utils import translation

from paravent.text.catalogue import LANGUAGES
from paravent.web.rendering.responses import problem, say

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
HEADERS = {"Content-Security-Policy": _POLICY, "X-Content-Type-Options": "nosniff", "X-Robots-Tag": "noindex"}


def serves(host: str) -> bool:
    return bool(settings.HOSTING.allows(split_domain_port(host)[0]))


def _holds_nul(request: HttpRequest) -> bool:
    """PostgreSQL cannot look it up. Of a search, only the words get that far."""
    parameters = request.META.get("QUERY_STRING", "").split("&")
    return "\0" in request.path or any("%00" in each for each in parameters if not each.startswith("search="))


def guard(handle: Handler) -> Handler:
    def guarded(request: HttpRequest) -> HttpResponse:
        if not serves(request.headers.get("Host", request.META["SERVER_NAME"])):
            words = say("page.problem.unknown-host")
            response = HttpResponse(words, "text/plain; charset=utf-8", status=400)
        elif _holds_nul(request):
            response = problem(request, say("engine.not-found"), 404)
        else:
            response = handle(request)
        for name, value in (HEADERS | {"Cache-Control": "no-store"}).items():
            response.headers.setdefault(name, value)
        if request.is_secure():  # the settings cannot say it, since a tunnel and plain HTTP are served together
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return guarded


def mend_final_slash(handle: Handler) -> Handler:
    """Forums and people add one to a link, or drop it. Django's own middleware only adds."""

    def mended(request: HttpRequest) -> HttpResponse:
        response = handle(request)
        if response.status_code != 404 or request.resolver_match or request.method not in ("GET", "HEAD"):
            return response
        path, mark, query = request.get_full_path().partition("?")
        other = path.rstrip("/") if path.endswith("/") else f"{path}/"
        return HttpResponseRedirect(other + mark + query) if is_valid_path(other) else response

    return mended


def language_in(cookies: Mapping[str, str]) -> str:
    """French until the reader chooses, whatever language their browser came in."""
    chosen = cookies.get("language", "")
    return chosen if chosen in LANGUAGES else LANGUAGES[0]


def localise(handle: Handler) -> Handler:
    def localised(request: HttpRequest) -> HttpResponse:
        with translation.override(language_in(request.COOKIES)):
            return handle(request)

    return localised
