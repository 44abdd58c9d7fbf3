"""The thread that does all of Discord's work on the database, so that the event loop never waits for it."""

import asyncio
import logging
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection

from paravent.store.database import sql
from paravent.store.database.locks import is_shared, try_session_lock

P = ParamSpec("P")
T = TypeVar("T")

# Without these, PostgreSQL keeps for hours the lock of a server whose machine has lost its power.
_KEEPALIVES = {"tcp_keepalives_idle": "20", "tcp_keepalives_interval": "5", "tcp_keepalives_count": "3"}


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "discord-database")

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, partial(work, *args, **kwargs))

    async def close(self) -> None:
        """Another server may then take the lock."""
        await self.run(lambda: connection.close())  # looked up in the thread, which has a connection of its own
        self._thread.shutdown()


def is_leader() -> bool:
    """In the worker: whether this is the server that talks to Discord. It becomes it if no other is."""
    if is_shared() and connection.connection is None:
        for name, value in _KEEPALIVES.items():
            sql.rows("SELECT set_config(%s, %s, false)", name, value)
    return try_session_lock("discord")


def log_failure(error: BaseException) -> None:
    """Without the error's own words, which may hold a webhook's address."""
    where = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("django").error("Discord: %s\n%s", type(error).__name__, where)
