"""One process: live streams and static files on the event loop, and Django in a small pool of threads."""

from starlette.applications import Starlette
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from paravent.web.hosting.static_files import FOR_GOOD, Remembered, assets, static_url
from paravent.web.server.bodies import WholeBody
from paravent.web.server.django_threads import Django, Threads
from paravent.web.server.downloads import Downloads
from paravent.web.server.live.hub import Hub
from paravent.web.server.live.sent_parts import Updates
from paravent.web.server.request_queue import ActionsFirst
from paravent.web.server.security_headers import SecurityHeaders
from paravent.web.server.timers import ticking


def application() -> ASGIApp:
    pool = Threads()
    queue = ActionsFirst(Django(pool))
    whole = WholeBody(Downloads(queue), pool)
    hub = Hub(pool, Updates(pool, queue))
    routed = Starlette(
        lifespan=lambda app: ticking(pool),
        routes=[
            Route("/c/{campaign}/live", hub.stream),
            Route("/tv/{code}/live", hub.screen_stream),
            Mount(static_url(), Remembered(assets(FOR_GOOD))),
            Mount("/static", assets("no-cache")),
            Mount("", whole),
        ],
    )
    return SecurityHeaders(routed, refuser=whole)
