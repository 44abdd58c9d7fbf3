"""Gives what Django never sees, streams and static files, the same host check and headers as the pages."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paravent.web.server.middleware import HEADERS, serves


class SecurityHeaders:
    def __init__(self, app: ASGIApp, refuser: ASGIApp) -> None:
        """The refuser tells a visitor under a foreign name why not, in their language."""
        self.app, self._refuser = app, refuser

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refused = scope["type"] == "http" and (
            "\0" in scope["path"] or not serves(Headers(scope=scope).get("host", ""))
        )
        await (self._refuser if refused else self.app)(scope, receive, with_headers)
