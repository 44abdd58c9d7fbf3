"""A stream that names its page is sent that page's live parts with each change, and so fetches nothing.

The other half is `sent_parts.js`.
"""

import asyncio
import json
import logging
import time
from collections import deque
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from typing import Any, cast
from urllib.parse import unquote

from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.wsgi import WSGIRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.urls import ResolverMatch, resolve
from django.utils.functional import SimpleLazyObject
from django_htmx.middleware import HtmxDetails
from starlette.types import Scope

from paravent.store.database.locks import reconnect_if_lost
from paravent.store.models import Seat
from paravent.store.seats.sessions import SessionStore
from paravent.web.screens import screens_of
from paravent.web.server.django_threads import environ_of, in_thread
from paravent.web.server.middleware import localise
from paravent.web.server.pieces import patch_of
from paravent.web.server.request_queue import ActionsFirst

_AS_FETCHED = {"HTTP_HX_REQUEST": "true", "HTTP_HX_TRIGGER": "refresh", "HTTP_OWED_DIGEST": "?"}
_TURN = 0.02  # seconds of drawing, after which a page that waits has its turn


@dataclass(eq=False)
class OpenPage:
    """It is drawn by its own view, for the stream's own cookies, which are checked again each time."""

    scope: Scope  # the stream's
    seat: Seat
    address: str
    _sent: dict[int, int] = field(default_factory=dict)  # by its hash, the place of each line of the last text

    def update(self) -> str | None:
        """None if the page must ask for itself, and so learn what is wrong."""
        try:
            response = localise(self._view)(WSGIRequest(dict(self._environ)))
        except Http404:
            return None
        if response.status_code != 200 or "HX-Redirect" in response:
            return None
        lines = response.content.split(b"\n")
        hashes = list(map(hash, lines))
        patch = patch_of(lines, map(self._sent.get, hashes))
        self._sent = {each: place for place, each in enumerate(hashes)}
        return json.dumps({"lines": patch, "owed": response["Owed-Digest"]}, ensure_ascii=False, separators=(",", ":"))

    @cached_property
    def _environ(self) -> dict[str, Any]:
        path, _, query = self.address.partition("?")
        scope = {**self.scope, "path": unquote(path), "query_string": query.encode("ascii", "ignore")}
        return environ_of(scope, BytesIO()) | _AS_FETCHED

    @cached_property
    def _route(self) -> ResolverMatch:
        route, campaign = resolve(unquote(self.address.partition("?")[0])), self.seat.campaign
        is_sent = route.url_name in screens_of(campaign.system_id).sent_with_events
        if not is_sent or route.kwargs["campaign"] != campaign.id or "\0" in unquote(self.address):
            raise Http404
        return route

    def _view(self, request: HttpRequest) -> HttpResponse:
        """With what the middleware would give it."""
        request.resolver_match = route = self._route
        request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        request.user = cast(Any, SimpleLazyObject(lambda: get_user(request)))
        cast(Any, request).htmx = HtmxDetails(request)
        CsrfViewMiddleware(self._view).process_request(request)
        response: HttpResponse = route.func(request, *route.args, **route.kwargs)
        return response


Waiting = tuple[OpenPage, asyncio.Future[str | None]]
Drawn = tuple[asyncio.Future[str | None], str | None]


class Updates:
    """Draws as many as it can in one turn of a thread, after the actions and before the pages."""

    def __init__(self, pool: Executor, queue: ActionsFirst) -> None:
        self._pool, self._queue = pool, queue
        self._waiting: deque[Waiting] = deque()
        self._task: asyncio.Task[None] | None = None

    async def of(self, page: OpenPage) -> str | None:
        update: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((page, update))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._draw_all())
        return await update

    async def _draw_all(self) -> None:
        while self._waiting:
            async with self._queue.before_pages():
                drawn = await in_thread(self._pool, self._draw_some)
            for update, text in drawn:
                if not update.cancelled():
                    update.set_result(text)

    def _draw_some(self) -> list[Drawn]:
        drawn: list[Drawn] = []
        end, actions = time.monotonic() + _TURN, self._queue.actions_begun
        while self._waiting and (not drawn or (time.monotonic() < end and self._queue.actions_begun == actions)):
            page, update = self._waiting.popleft()
            if not update.cancelled():
                drawn.append((update, _update_of(page)))
        return drawn


def _update_of(page: OpenPage) -> str | None:
    try:
        reconnect_if_lost()
        return page.update()
    except Exception:
        logging.getLogger("django").exception("A live update could not be drawn")
        return None
