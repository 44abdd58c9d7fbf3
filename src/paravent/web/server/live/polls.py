"""Long polling, where a proxy holds back streams. A poll brings its own cursor, so any server can answer it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from paravent.web.server.bodies import until_hung_up
from paravent.web.server.live.feeds import ALIVE, Feed, Marks
from paravent.web.server.live.news import Event, Listener

_NO_STORE = {"Cache-Control": "no-store"}
_SLOWED_SECONDS = 1


@dataclass(frozen=True)
class _Cursor:
    ping: str  # the id of the last that it was given
    marks: Marks  # none at first

    @classmethod
    def read(cls, text: str) -> Self:
        ping, *marks = text.split(".")
        return cls(ping, tuple(marks))

    def __str__(self) -> str:
        return ".".join((self.ping, *self.marks))


async def poll(request: Request, feed: Feed, seconds: float) -> Response:
    """With nothing to tell, it lasts exactly that long, whatever has happened out of its sight."""
    cursor, events = _Cursor.read(request.query_params["poll"]), [ALIVE]
    with feed.news.listening(feed.campaign, feed.keys) as listener:
        watching = asyncio.create_task(_end_on_leaving(request, listener))
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    cursor, events = await _wait_for_news(feed, listener, cursor)
        finally:
            watching.cancel()
    if not events:
        return Response(status_code=429, headers=_NO_STORE)  # it gave way to a newer one
    named = [{"event": "message"} | event for event in events]
    return JSONResponse({"events": named, "next": str(cursor)}, headers=_NO_STORE)


async def _end_on_leaving(request: Request, listener: Listener) -> None:
    """Or the polls of pages long left would count against the seat's other devices."""
    await until_hung_up(request.receive)
    listener.end()


async def _wait_for_news(feed: Feed, listener: Listener, cursor: _Cursor) -> tuple[_Cursor, list[Event]]:
    if feed.is_slowed and cursor.marks:
        await asyncio.sleep(_SLOWED_SECONDS)
    while not listener.ended:
        cursor, events = await _news_since(feed, cursor)
        if events:
            return cursor, events
        await listener.next()
    return cursor, []


async def _news_since(feed: Feed, cursor: _Cursor) -> tuple[_Cursor, list[Event]]:
    pings = feed.news.pings_after(feed.campaign, feed.keys[0], cursor.ping)
    after_pings = replace(cursor, ping=pings[-1].id) if pings else cursor
    marks, changes = await feed.since(cursor.marks)
    if not changes:
        return after_pings, [ping.event for ping in pings]
    # The change may be that it is shut out, so pings wait for its next request. Those before its first are dropped.
    return replace(cursor if cursor.marks else after_pings, marks=marks), changes
