"""A request to the whole application, streams included, with no server."""

import asyncio

from starlette.datastructures import Headers

from paravent.store.database.notifications import changed
from paravent.web.server.asgi import application


def whole_application(monkeypatch):
    """It stops listening to commits when the test ends, as its event loop does."""
    monkeypatch.setattr(changed, "receivers", list(changed.receivers))
    return application()


class Call:
    """Open for as long as its `async with` lasts."""

    def __init__(self, app, path, cookies, *, method="GET", host="testserver", body=b"", more=False, compressed=False):
        cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in cookies.items())
        self._app, self._asked, self._sent = app, asyncio.Queue(), asyncio.Queue()
        self._asked.put_nowait({"type": "http.request", "body": body, "more_body": more})
        self._scope = {"type": "http", "http_version": "1.1", "method": method, "path": path, "query_string": b""}
        self._scope["headers"] = [(b"host", host.encode()), (b"cookie", cookie.encode())]
        self._scope["headers"] += [(b"accept-encoding", b"gzip")] * compressed

    async def __aenter__(self):
        self.task = asyncio.create_task(self._app(self._scope, self._asked.get, self._sent.put))
        start = await self.next()
        self.status, self.headers = start["status"], Headers(raw=list(start["headers"]))
        return self

    async def __aexit__(self, *error):
        self._asked.put_nowait({"type": "http.disconnect"})
        await asyncio.wait_for(self.task, 20)

    async def next(self):
        return await asyncio.wait_for(self._sent.get(), 20)
