"""Live updates. A stream says "changed" or "shown", only to those with something new to read, and relays pings."""

import asyncio
import json
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.conf import settings
from sse_starlette import EventSourceResponse
from starlette.requests import Request
from starlette.responses import Response

from paravent.store import throttle
from paravent.store.database.locks import reconnect_if_lost
from paravent.store.database.notifications import changed, seat_key
from paravent.store.ledger.handouts import shown_key
from paravent.store.ledger.reading import stamp_of, viewpoint_of
from paravent.store.models import ScreenLink, Seat
from paravent.store.seats.screen_link import SCREEN_KEY, link_with_code
from paravent.web.auth.logins import TooManyGuesses, by_code, seat_in, with_session
from paravent.web.maps.screen.pages import stamp_of_screen

T = TypeVar("T")

_BURST = 10  # updates that a member of staff gets at once, before slowing to one a second
_MOST_PINGS = 20  # kept for a stream that has stalled
_ANY_CHANGE = "any change"  # a key that every commit holds
_RETRY: dict[str, Any] = {"retry": 1_000}
_CHANGED = {"data": "changed"}
_SHOWN = {"event": "shown", "data": "shown"}

_Event = dict[str, Any]


@dataclass(eq=False)
class _Listener:
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False
    heard: set[str] = field(default_factory=set)  # the keys under which something has changed
    pings: deque[_Event] = field(default_factory=lambda: deque(maxlen=_MOST_PINGS))
    _rested: float = 0  # when its burst is whole again

    async def next(self) -> tuple[set[str], list[_Event]]:
        await self.woken.wait()
        self.woken.clear()
        heard, self.heard, pings = self.heard, set(), list(self.pings)
        self.pings.clear()
        return heard, pings

    async def rest(self) -> None:
        """Staff hear of all that hundreds of players do, and a console cannot be drawn that often."""
        now = time.monotonic()
        self._rested = max(self._rested, now) + 1
        await asyncio.sleep(self._rested - now - _BURST)


class Hub:
    def __init__(self, pool: Executor) -> None:
        self._pool = pool
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: dict[tuple[str, str], list[_Listener]] = defaultdict(list)  # by campaign and key, oldest first
        changed.connect(self._on_commit)

    def _on_commit(self, campaign: str, keys: frozenset[str], ping: dict[str, Any] | None = None, **_: Any) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._wake, campaign, keys, ping)

    def _wake(self, campaign: str, keys: frozenset[str], ping: dict[str, Any] | None) -> None:
        for key in keys if ping else keys | {_ANY_CHANGE}:
            for listener in self._listeners.get((campaign, key), ()):
                if ping:
                    listener.pings.append({"event": "ping", "data": json.dumps(ping)})
                else:
                    listener.heard.add(key)
                listener.woken.set()

    @contextmanager
    def _listening(self, campaign: str, own_key: str, *keys: str) -> Iterator[_Listener]:
        listener, places = _Listener(), [self._listeners[campaign, key] for key in (own_key, *keys)]
        for listeners in places:
            listeners.append(listener)
        # The oldest give way, so that streams left half dead by bad wi-fi never lock a phone out.
        for oldest in places[0][: -throttle.STREAMS]:
            oldest.ended = True
            oldest.woken.set()
        try:
            yield listener
        finally:
            for listeners in places:
                listeners.remove(listener)

    async def _in_thread(self, work: Callable[..., T], *arguments: Any) -> T:
        self._loop = asyncio.get_running_loop()
        return await self._loop.run_in_executor(self._pool, work, *arguments)

    async def stream(self, request: Request) -> Response:
        campaign, session = request.path_params["campaign"], request.cookies.get(settings.SESSION_COOKIE_NAME)
        seat = await self._in_thread(_seat_of, campaign, session)
        if seat is None:
            return Response(status_code=404)
        return EventSourceResponse(self._events(seat, request.query_params.get("seen", "")), ping=20)

    async def _events(self, seat: Seat, seen: str) -> AsyncIterator[_Event]:
        with self._listening(seat.campaign_id, seat_key(seat), shown_key(seat), *seat.role.keys) as listener:
            # Asked only now that it listens, so that no entry falls between the two.
            is_behind, shown = await self._in_thread(_news, seat, seen)
            yield _CHANGED | _RETRY if is_behind else _RETRY
            if shown:
                yield _SHOWN
            while not listener.ended:
                heard, pings = await listener.next()
                # A seat that has changed hands or characters ends its stream, and must be let in again.
                listener.ended |= seat_key(seat) in heard
                if heard or listener.ended:
                    yield _CHANGED
                if shown_key(seat) in heard:
                    yield _SHOWN
                for ping in () if listener.ended else pings:
                    yield ping
                if seat.is_gm and seat.campaign.system.live_action:
                    await listener.rest()

    async def screen_stream(self, request: Request) -> Response:
        address = request.client.host if request.client else ""
        link = await self._in_thread(_link_of, address, request.path_params["code"])
        return EventSourceResponse(self._screen_events(link), ping=20) if link else Response(status_code=404)

    async def _screen_events(self, link: ScreenLink) -> AsyncIterator[_Event]:
        """What all the players know has no key, so each change is looked at, and told only if it shows."""
        with self._listening(link.campaign_id, SCREEN_KEY, _ANY_CHANGE) as listener:
            stamp = await self._in_thread(_screen_stamp, link.code)
            yield _CHANGED | _RETRY
            while stamp and not listener.ended:
                heard, pings = await listener.next()
                before, stamp = stamp, await self._in_thread(_screen_stamp, link.code) if heard else stamp
                if stamp != before:
                    yield _CHANGED
                for ping in pings if stamp else ():
                    yield ping


def _news(seat: Seat, seen: str) -> tuple[bool, bool]:
    """Whether the page is behind, and whether a handout waits. If it is behind, so may the seat be."""
    if seen and seen == stamp_of(seat, viewpoint_of(seat)):
        return False, bool(seat.unseen_handouts)
    return True, any(Seat.objects.filter(id=seat.id).values_list("unseen_handouts", flat=True))


def _seat_of(campaign: str, session: str | None) -> Seat | None:
    return seat_in(with_session(session), campaign)


def _link_of(address: str, code: str) -> ScreenLink | None:
    reconnect_if_lost()
    try:
        return by_code(address, code, link_with_code)
    except TooManyGuesses:
        return None


def _screen_stamp(code: str) -> str:
    """Empty once that code opens nothing."""
    reconnect_if_lost()
    link = link_with_code(code)
    return stamp_of_screen(link) if link else ""
