"""One process: live streams and static files on the event loop, and Django in a small pool of threads."""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from starlette.applications import Starlette
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from paravent.web.hosting.static_files import FOR_GOOD, Remembered, assets, static_url
from paravent.web.server.bodies import WholeBody
from paravent.web.server.downloads import Downloads
from paravent.web.server.live_updates import Hub
from paravent.web.server.request_queue import ActionsFirst
from paravent.web.server.security_headers import SecurityHeaders
from paravent.web.server.timers import ticking

_THREADS = 4


def application() -> ASGIApp:
    django: Any = WSGIMiddleware(WSGIHandler(), workers=_THREADS)  # type: ignore[arg-type]
    whole = WholeBody(Downloads(ActionsFirst(django)), django.executor)
    hub = Hub(django.executor)
    routed = Starlette(
        lifespan=lambda app: ticking(django.executor),
        routes=[
            Route("/c/{campaign}/live", hub.stream),
            Route("/tv/{code}/live", hub.screen_stream),
            Mount(static_url(), Remembered(assets(FOR_GOOD))),
            Mount("/static", assets("no-cache")),
            Mount("", whole),
        ],
    )
    return SecurityHeaders(routed, refuser=whole)
