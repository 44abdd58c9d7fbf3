"""One process: live streams and static files on the event loop, and Django in a small pool of threads."""

from importlib.resources import files
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paravent.web.clock import ticking
from paravent.web.config import MAX_BODY, MAX_UPLOAD
from paravent.web.live import Hub
from paravent.web.screens import screen_apps
from paravent.web.shield import Shielded

_THREADS = 4


def application() -> ASGIApp:
    django: Any = WSGIMiddleware(WSGIHandler(), workers=_THREADS)  # type: ignore[arg-type]
    folders = [folder for app in ("paravent.web", "django_htmx", *screen_apps()) for folder in _static(app)]
    routed = Starlette(
        lifespan=lambda app: ticking(django.executor),
        routes=[
            Route("/c/{campaign}/live", Hub(django.executor).stream),
            Mount("/static", _Revalidated(packages=list(folders))),
            Mount("", _WholeBody(django)),
        ],
    )
    return Shielded(routed, refuser=_WholeBody(django))


def _static(app: str) -> list[tuple[str, str]]:
    return [(app, "static")] if (files(app) / "static").is_dir() else []


def _too_large(path: str, limit: int) -> Response:
    cause = f"Trop long / Too large: > {limit} o/B"
    return JSONResponse({"error": cause}, 413) if path.startswith("/api/") else PlainTextResponse(cause, 413)


class _Revalidated(StaticFiles):
    """So that no browser keeps the styles of an earlier release."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


class _WholeBody:
    """A phone that loses wi-fi in mid-request must not hold one of the few threads."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        body, limit = bytearray(), MAX_UPLOAD if scope["path"].endswith(("/roster", "/plan")) else MAX_BODY
        try:
            async for chunk in Request(scope, receive).stream():
                body += chunk
                if len(body) > limit:
                    refusal = _too_large(scope["path"], limit)
                    await refusal(scope, receive, send)
                    return
        except ClientDisconnect:
            return

        async def whole() -> Message:
            return {"type": "http.request", "body": bytes(body), "more_body": False}

        headers = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
        await self._app({**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}, whole, send)
