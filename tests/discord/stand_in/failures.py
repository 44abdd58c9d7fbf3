"""Failures that a test plans for the requests to come."""

import asyncio
import math
import re
import time
from dataclasses import dataclass

from aiohttp import web

from tests.discord.stand_in.errors import Refused


class ConnectionDropped(Exception):
    pass


@dataclass
class Planned:
    on: str
    times: float
    fail: object  # (request, a function that carries it out) -> the response


class Stall:
    reached = released = False

    def release(self):
        self.released = True


class Failures:
    def __init__(self, clock):
        self._clock, self._planned, self._stalls = clock, [], []
        self._limited = {}  # by bucket: (until when, the scope)

    def server_error(self, status=502, *, on="", times=1):
        async def fail(request, carry_out):
            return web.Response(status=status, text="<html>upstream connect error</html>", content_type="text/html")

        self._planned.append(Planned(on, times, fail))

    def refuse(self, code, *, on="", times=1):
        async def fail(request, carry_out):
            refused = Refused(code)
            return web.json_response(refused.body, status=refused.status)

        self._planned.append(Planned(on, times, fail))

    def lose_reply(self, *, on="", times=1):
        async def fail(request, carry_out):
            await carry_out()
            raise ConnectionDropped

        self._planned.append(Planned(on, times, fail))

    def stall(self, *, on="", times=1, accepted=False):
        stall = Stall()

        async def fail(request, carry_out):
            response = await carry_out() if accepted else None
            stall.reached = True
            while not stall.released:
                await asyncio.sleep(0.005)
            if request.transport is None:
                raise ConnectionDropped
            return await carry_out() if response is None else response

        self._stalls.append(stall)
        self._planned.append(Planned(on, times, fail))
        return stall

    def rate_limit(self, seconds, *, on="", times=1, scope="user"):
        """Whoever comes back sooner is refused again. Both real time and the stand-in's clock count."""

        async def fail(request, carry_out):
            self._limited["global" if scope == "global" else _bucket(request)] = (self._now() + seconds, scope)
            return _too_many(seconds, scope)

        self._planned.append(Planned(on, times, fail))

    def clear(self):
        self._planned.clear()
        self._limited.clear()
        for stall in self._stalls:
            stall.release()

    async def respond(self, request, carry_out):
        for bucket in ("global", _bucket(request)):
            end, scope = self._limited.get(bucket, (0, ""))
            if end > self._now() and not (bucket == "global" and request.path.startswith("/interactions/")):
                return _too_many(end - self._now(), scope)
        for planned in list(self._planned):
            if planned.times and re.search(planned.on, f"{request.method} {request.path}"):
                planned.times -= 1
                return await planned.fail(request, carry_out)
        return await carry_out()

    def _now(self):
        return time.monotonic() + self._clock.now


def _bucket(request):
    """Each channel and each webhook has its own."""
    return request.method, *request.path.split("/")[1:3]


def _too_many(seconds, scope):
    seconds = math.ceil(seconds * 1000) / 1000
    headers = {"Retry-After": str(math.ceil(seconds)), "X-RateLimit-Scope": scope}
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    else:
        headers |= {
            "X-RateLimit-Limit": "5",
            "X-RateLimit-Remaining": "0" if scope == "user" else "4",
            "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
            "X-RateLimit-Reset-After": str(seconds),
            "X-RateLimit-Bucket": "limited",
        }
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": scope == "global"}
    return web.json_response(body, status=429, headers=headers)
