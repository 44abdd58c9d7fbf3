"""A tunnel forwards to a port of its own. Only there are its headers believed, so nobody else can pass for it."""

from ipaddress import ip_address

from starlette.datastructures import URL, Headers
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from paravent.web.hosting.tunnels.tunnel import Tunnel

_UNKNOWN_VISITOR = "0.0.0.0"  # anything but loopback, which would be taken for the owner's computer


class TunnelPort:
    def __init__(self, app: ASGIApp, tunnel: Tunnel) -> None:
        self._app, self._tunnel = app, tunnel

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["server"][1] != self._tunnel.port:
            await self._app(scope, receive, send)
            return
        headers, run = Headers(scope=scope), self._tunnel.run
        host = headers.get("host", "").lower().removesuffix(":443")
        if run is None or f"https://{host}" != self._tunnel.origin:
            await PlainTextResponse("Table fermée / The table is closed", 503)(scope, receive, send)
        elif headers.get("x-forwarded-proto") == "http":
            await RedirectResponse(URL(scope=scope).replace(scheme="https"), 308)(scope, receive, send)
        else:
            visitor = _address_in(",".join(headers.getlist(run.program.visitor_header)))
            await self._app({**scope, "scheme": "https", "client": (visitor, 0)}, receive, send)


def _address_in(header: str) -> str:
    """The last of a list is the one that the tunnel added."""
    try:
        return str(ip_address(header.rpartition(",")[2].strip()))
    except ValueError:
        return _UNKNOWN_VISITOR
