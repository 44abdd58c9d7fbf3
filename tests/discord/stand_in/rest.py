"""What every REST request goes through: it is recorded, may meet a planned failure, and is held to the limits."""

import json
import traceback
from dataclasses import dataclass, field

from aiohttp import web

from tests.discord.stand_in.errors import Refused, invalid
from tests.discord.stand_in.failures import ConnectionDropped
from tests.discord.stand_in.routes import ROUTES

PREFIX = "/api/v10"


@dataclass
class Request:
    method: str
    path: str  # after the prefix
    query: dict
    authorization: str = field(repr=False)
    connection: object = field(repr=False)
    body: object = None
    status: int | None = None  # of the response, once it has one
    accepted: bool = False  # it was carried out, whether or not its sender learnt so
    dropped: bool = False

    @property
    def transport(self):
        return self.connection.transport


def rest_routes(state, failures):
    routes = [*ROUTES, ("*", "/{rest:.*}", _unknown)]
    return [web.route(method, PREFIX + path, _handler(state, failures, each)) for method, path, each in routes]


def _unknown(state, request, rest):
    raise Refused(50001, "the stand-in does not know this route")


def _handler(state, failures, route):
    async def handle(http):
        raw = await http.read()
        path, authorization = http.path.removeprefix(PREFIX), http.headers.get("Authorization", "")
        request = Request(http.method, path, dict(http.query), authorization, http.protocol, _parsed(raw))
        state.received.append(request)

        async def carry_out():
            return _response(state, route, request, http, raw)

        try:
            if state.offline:
                raise ConnectionDropped
            response = await failures.respond(request, carry_out)
        except ConnectionDropped:
            request.dropped = True
            if http.transport:
                http.transport.abort()
            return web.Response()
        request.status = response.status
        return response

    return handle


def _parsed(raw):
    try:
        return json.loads(raw)
    except ValueError:
        return None


def _response(state, route, request, http, raw):
    try:
        _check_envelope(request, http, raw)
        result = route(state, request, **http.match_info)
    except Refused as refusal:
        if refusal.breach:
            state.breaches.append(f"{request.method} {request.path}: {refusal.breach}")
        return web.json_response(refusal.body, status=refusal.status)
    except Exception:
        state.breaches.append(f"{request}: {traceback.format_exc()}")
        return web.Response(status=500)
    request.accepted = True
    return web.Response(status=204) if result is None else web.json_response(result)


def _check_envelope(request, http, raw):
    if not http.headers.get("User-Agent", "").startswith("DiscordBot ("):
        raise invalid("User-Agent", "it must name a DiscordBot")
    if raw and http.content_type != "application/json":
        raise invalid("Content-Type", "the stand-in takes JSON alone")
    if raw and request.body is None:
        raise Refused(50109, "invalid JSON")
