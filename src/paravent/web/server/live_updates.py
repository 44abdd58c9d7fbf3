"""Live updates. A stream only says "changed" or "shown", and only to the seats that have something new to read."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from sse_starlette import EventSourceResponse
from starlette.requests import Request
from starlette.responses import Response

from paravent.store import throttle
from paravent.store.database.notifications import changed, seat_key
from paravent.store.ledger.handouts import shown_key
from paravent.store.ledger.reading import stamp_of, viewpoint_of
from paravent.store.models import Seat
from paravent.web.auth.logins import seat_in, with_session

_BURST = 10  # updates that a member of staff gets at once, before slowing to one a second
_SHOWN = {"event": "shown", "data": "shown"}


@dataclass(eq=False)
class _Listener:
    seat: Seat
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False
    shown: bool = False  # its seat has been shown a handout
    _rested: float = 0  # when its burst is whole again

    async def rest(self) -> None:
        """Staff hear of all that hundreds of players do, and a console cannot be drawn that often."""
        if self.seat.is_gm and self.seat.campaign.system.live_action:
            now = time.monotonic()
            self._rested = max(self._rested, now) + 1
            await asyncio.sleep(self._rested - now - _BURST)


class Hub:
    def __init__(self, pool: Executor) -> None:
        self._pool = pool
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: dict[tuple[str, str], list[_Listener]] = defaultdict(list)  # by campaign and key, oldest first
        changed.connect(self._on_commit)

    def _on_commit(self, campaign: str, keys: frozenset[str], **_: Any) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._wake, campaign, keys)

    def _wake(self, campaign: str, keys: frozenset[str]) -> None:
        for key in keys:
            for listener in self._listeners.get((campaign, key), ()):
                # A seat that has changed hands or characters ends its stream, and must be let in again.
                listener.ended |= key == seat_key(listener.seat)
                listener.shown |= key == shown_key(listener.seat)
                listener.woken.set()

    async def stream(self, request: Request) -> Response:
        self._loop = asyncio.get_running_loop()
        campaign, session = request.path_params["campaign"], request.cookies.get(settings.SESSION_COOKIE_NAME)
        seat = await self._loop.run_in_executor(self._pool, _seat_of, campaign, session)
        if seat is None:
            return Response(status_code=404)
        return EventSourceResponse(self._events(_Listener(seat), request.query_params.get("seen", "")), ping=20)

    async def _events(self, listener: _Listener, seen: str) -> AsyncIterator[dict[str, Any]]:
        seat = listener.seat
        places = [self._listeners[seat.campaign_id, key] for key in (seat_key(seat), shown_key(seat), *seat.role.keys)]
        for listeners in places:
            listeners.append(listener)
        # The oldest give way, so that streams left half dead by bad wi-fi never lock a phone out.
        for oldest in places[0][: -throttle.STREAMS]:
            oldest.ended = True
            oldest.woken.set()
        try:
            # Asked only now that it listens, so that no entry falls between the two.
            is_behind, shown = await asyncio.get_running_loop().run_in_executor(self._pool, _news, seat, seen)
            yield {"data": "changed", "retry": 1_000} if is_behind else {"retry": 1_000}
            if shown:
                yield _SHOWN
            while not listener.ended:
                await listener.woken.wait()
                listener.woken.clear()
                yield {"data": "changed"}
                if listener.shown:
                    listener.shown = False
                    yield _SHOWN
                await listener.rest()
        finally:
            for listeners in places:
                listeners.remove(listener)


def _news(seat: Seat, seen: str) -> tuple[bool, bool]:
    """Whether the page is behind, and whether a handout waits. If it is behind, so may the seat be."""
    if seen and seen == stamp_of(seat, viewpoint_of(seat)):
        return False, bool(seat.unseen_handouts)
    return True, any(Seat.objects.filter(id=seat.id).values_list("unseen_handouts", flat=True))


def _seat_of(campaign: str, session: str | None) -> Seat | None:
    return seat_in(with_session(session), campaign)
