"""Runs beside the server, in a thread of its own. It imports hikari only once some campaign uses Discord."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from django.db import connection

from paravent.discord.worker import Worker, is_leader, log_failure
from paravent.store.database.locks import is_shared
from paravent.store.database.notifications import changed
from paravent.store.discord import setup
from paravent.store.discord.outbox import DISCORD_KEY
from paravent.store.models import DiscordSetup

if TYPE_CHECKING:
    from paravent.discord.jobs import Jobs

CHECK_SECONDS = 2.0  # between two looks that nothing has called for: another server, or a command, may have acted
_STOP_SECONDS = 5


@contextmanager
def running() -> Iterator[None]:
    if not setup.is_installed():
        yield
        return
    _silence_hikari()
    service = _Service()
    thread = threading.Thread(target=service.run, name="discord", daemon=True)
    changed.connect(service.on_commit)
    thread.start()
    try:
        yield
    finally:
        changed.disconnect(service.on_commit)
        service.stop()
        thread.join(_STOP_SECONDS)


def _silence_hikari() -> None:
    """Its logs hold webhooks' addresses. The game master's page tells what goes wrong."""
    logger = logging.getLogger("hikari")
    logger.handlers, logger.propagate = [logging.NullHandler()], False


def _log_stray_failure(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """As it closes a connection, hikari reports again the error that ended it."""
    if (error := context.get("exception")) and not type(error).__module__.startswith("hikari"):
        log_failure(error)


class _Service:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(_log_stray_failure)
        self._worker = Worker()
        self._woken = asyncio.Event()
        self._is_stopping = False
        self._campaigns: set[str] = set()  # those that use Discord
        self._jobs: Jobs | None = None

    def run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    def on_commit(self, campaign: str, keys: frozenset[str], ping: object = None, **_: Any) -> None:
        if DISCORD_KEY in keys or (not ping and campaign in self._campaigns):
            self._wake()

    def stop(self) -> None:
        self._is_stopping = True
        self._wake()

    def _wake(self) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._woken.set)

    async def _serve(self) -> None:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._worker.close)
            while not self._is_stopping:
                self._woken.clear()
                succeeded = await self._update_jobs(stack)
                is_idle = succeeded and not self._campaigns and not is_shared()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), None if is_idle else CHECK_SECONDS)

    async def _update_jobs(self, stack: AsyncExitStack) -> bool:
        try:
            setups = await self._worker.run(self._setups_to_serve)
            if setups and self._jobs is None:
                from paravent.discord.jobs import Jobs

                self._jobs = await stack.enter_async_context(Jobs(self._worker, on_end=self._woken.set))
            if self._jobs:
                await self._jobs.follow(setups)
        except Exception as error:
            log_failure(error)
            # The connection may be lost, and the lock with it.
            if self._jobs:
                await self._jobs.stop()
            await self._worker.run(lambda: connection.close())
            return False
        return True

    def _setups_to_serve(self) -> list[DiscordSetup]:
        setups = setup.in_use() if is_leader() else []
        self._campaigns = {each.campaign_id for each in setups}
        return setups
