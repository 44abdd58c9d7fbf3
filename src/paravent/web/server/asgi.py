"""One process: live streams and static files on the event loop, and Django in a small pool of threads."""

import asyncio
from contextlib import nullcontext
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paravent.web.hosting.django_settings import MAX_BODY, MAX_CAMPAIGN, MAX_UPLOAD
from paravent.web.hosting.static_files import FOR_GOOD, Assets, static_url
from paravent.web.server.live_updates import Hub
from paravent.web.server.request_queue import ActionsFirst
from paravent.web.server.security_headers import SecurityHeaders
from paravent.web.server.timers import ticking

_THREADS = 4
_UPLOADS = 2  # at once: each is held in memory before anyone knows who sends it
_BODY_SECONDS = 300
_LARGER = {"roster": MAX_UPLOAD, "plan": MAX_UPLOAD, "import": MAX_CAMPAIGN + MAX_BODY}


def application() -> ASGIApp:
    django: Any = WSGIMiddleware(WSGIHandler(), workers=_THREADS)  # type: ignore[arg-type]
    whole = _WholeBody(ActionsFirst(django))
    routed = Starlette(
        lifespan=lambda app: ticking(django.executor),
        routes=[
            Route("/c/{campaign}/live", Hub(django.executor).stream),
            Mount(static_url(), Assets(FOR_GOOD)),
            Mount("/static", Assets("no-cache")),
            Mount("", whole),
        ],
    )
    return SecurityHeaders(routed, refuser=whole)


def _too_large(path: str, limit: int) -> Response:
    cause = f"Trop long / Too large: > {limit} o/B"
    return JSONResponse({"error": cause}, 413) if path.startswith("/api/") else PlainTextResponse(cause, 413)


class _WholeBody:
    """A phone that loses wi-fi in mid-request must not hold one of the few threads."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._uploads = app, asyncio.Semaphore(_UPLOADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        limit = _LARGER.get(scope["path"].rpartition("/")[2], MAX_BODY) if scope["method"] == "POST" else MAX_BODY
        async with self._uploads if limit > MAX_BODY else nullcontext():
            await self._pass_on(scope, receive, send, limit)

    async def _pass_on(self, scope: Scope, receive: Receive, send: Send, limit: int) -> None:
        body = bytearray()
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                async for chunk in Request(scope, receive).stream():
                    body += chunk
                    if len(body) > limit:
                        return await _too_large(scope["path"], limit)(scope, receive, send)
        except ClientDisconnect:
            return None
        except TimeoutError:
            return await Response(status_code=408)(scope, receive, send)

        async def whole() -> Message:
            return {"type": "http.request", "body": bytes(body), "more_body": False}

        headers = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
        return await self._app({**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}, whole, send)
