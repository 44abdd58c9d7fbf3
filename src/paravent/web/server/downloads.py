"""A file leaves Django at once, and then goes out at its reader's pace: a slow phone must not hold up the pages."""

import asyncio
import re
from contextlib import suppress
from tempfile import SpooledTemporaryFile

from starlette.types import ASGIApp, Message, Receive, Scope, Send

DOWNLOAD = re.compile(r"/c/[^/]+/(files/[^/]+|map-files/[^/]+/preview|export|chronicle|sheets/[^/]+/file|.+\.xlsx)")
_AT_ONCE = 32
_CHUNK = 256_000
_IN_MEMORY = 2_000_000  # what is longer waits on disk
_SECONDS = 60  # for each chunk


class Downloads:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._room = app, asyncio.Semaphore(_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if DOWNLOAD.fullmatch(scope["path"]):
            async with self._room:
                await self._send_once_whole(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _send_once_whole(self, scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(_IN_MEMORY) as body, suppress(TimeoutError):

            async def hold(message: Message) -> None:
                if message["type"] == "http.response.body":
                    body.write(message.get("body", b""))
                else:
                    await send(message)

            await self._app(scope, receive, hold)
            body.seek(0)
            while chunk := body.read(_CHUNK):
                await asyncio.wait_for(send({"type": "http.response.body", "body": chunk, "more_body": True}), _SECONDS)
            await send({"type": "http.response.body"})
