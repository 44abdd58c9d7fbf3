"""Actions go before pages. Threads share one interpreter, so pages drawn together only slow each other and the rest."""

import asyncio
import re
import time
from contextlib import suppress

from starlette.types import ASGIApp, Receive, Scope, Send

_ACTION = re.compile(r"/(do|answer|actions)/")
# The longest that a request holds back the next page, in seconds: a slow one must not stop the table.
_PATIENCE = 0.025
_PAGES = 3  # at once, however slow they are, which leaves a thread for actions
_OVERDUE = 2  # seconds, after which a page gives way no more: on a slow disk there is always some action


class ActionsFirst:
    """Pages start one at a time, and not during an action, so that 300 phones woken at once delay no payment."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._room = asyncio.Semaphore(_PAGES)
        self._turn = asyncio.Lock()
        self._actions = 0
        self._no_action = asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_action = scope["method"] == "POST" and _ACTION.search(scope["path"])
        await (self._act if is_action else self._draw)(scope, receive, send)

    async def _act(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._actions += 1
        self._no_action.clear()
        try:
            await self._app(scope, receive, send)
        finally:
            self._actions -= 1
            if not self._actions:
                self._no_action.set()

    async def _draw(self, scope: Scope, receive: Receive, send: Send) -> None:
        since = time.monotonic()
        async with self._room:
            async with self._turn:
                if self._actions and time.monotonic() - since < _OVERDUE:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._no_action.wait(), _PATIENCE)
                page = asyncio.ensure_future(self._app(scope, receive, send))
                await asyncio.wait([page], timeout=_PATIENCE)
            await page
