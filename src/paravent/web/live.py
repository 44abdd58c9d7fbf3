"""Live updates. A stream only says "something changed", and only to the seats that have something new to read."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from sse_starlette import EventSourceResponse
from starlette.requests import Request
from starlette.responses import Response

from paravent.store.seating import seat_key
from paravent.store.sessions import SessionStore
from paravent.store.writing import changed
from paravent.web.visit import seat_in


@dataclass(eq=False)
class _Listener:
    keys: frozenset[str]
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    reseated: bool = False


class Hub:
    def __init__(self, pool: Executor) -> None:
        self._pool = pool
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: dict[str, set[_Listener]] = defaultdict(set)
        changed.connect(self._on_commit)

    def _on_commit(self, campaign: str, keys: frozenset[str], **_: Any) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(self._wake, campaign, keys)

    def _wake(self, campaign: str, keys: frozenset[str]) -> None:
        for listener in self._listeners[campaign]:
            if shared := listener.keys & keys:
                listener.reseated |= any(key.startswith("seat:") for key in shared)
                listener.woken.set()

    async def stream(self, request: Request) -> Response:
        self._loop = asyncio.get_running_loop()
        campaign, session = request.path_params["campaign"], request.cookies.get(settings.SESSION_COOKIE_NAME)
        keys = await self._loop.run_in_executor(self._pool, _keys_of, campaign, session)
        if not keys:
            return Response(status_code=404)
        return EventSourceResponse(self._events(campaign, _Listener(keys)), ping=20)

    async def _events(self, campaign: str, listener: _Listener) -> AsyncIterator[dict[str, Any]]:
        self._listeners[campaign].add(listener)
        try:
            # The first event catches up on whatever happened while there was no stream.
            yield {"data": "changed", "retry": 1_000}
            # A seat that has changed hands or characters ends its stream, and must be let in again.
            while not listener.reseated:
                await listener.woken.wait()
                listener.woken.clear()
                yield {"data": "changed"}
        finally:
            self._listeners[campaign].discard(listener)


def _keys_of(campaign: str, session: str | None) -> frozenset[str]:
    request = HttpRequest()
    request.session = SessionStore(session)
    request.user = get_user(request)
    seat = seat_in(request, campaign)
    return seat.role.keys | {seat_key(seat)} if seat else frozenset()
