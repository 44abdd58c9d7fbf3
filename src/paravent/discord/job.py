"""Something that runs on Discord's event loop for as long as it is wanted."""

import os
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol

import aiohttp
import hikari

from paravent.discord.worker import Worker

NETWORK_ERRORS = (hikari.HTTPError, aiohttp.ClientError, OSError)


@dataclass(frozen=True)
class Services:
    worker: Worker
    rest: hikari.RESTApp  # it neither tries again nor waits out a rate limit, since the outbox does both


class Job(Hashable, Protocol):
    """A frozen dataclass. While an equal one is wanted it goes on, and is started again if it ends."""

    async def run(self, services: Services) -> None: ...


def api_url() -> str | None:
    """None is Discord's own."""
    return os.environ.get("PARAVENT_DISCORD_API") or None
